from .review import CallCheck as CallCheck, PracticeReview as PracticeReview
from .table import Practice as Practice
