from .calls import bidding_questions as bidding_questions
from .cardplay import lead_questions as lead_questions, play_questions as play_questions
from .counting import counting_questions as counting_questions
from .lesson import write_lesson as write_lesson
from .question import Question as Question, Role as Role, Topic as Topic, Working as Working
from .sheets import write_sheets as write_sheets
