from .counting import (
    FULL_EFFORT as FULL_EFFORT,
    ExactCounter as ExactCounter,
    find_clash as find_clash,
)
from .explain import describe_box as describe_box
from .lengths import TooManyWaysError as TooManyWaysError
from .plan import Plan as Plan, make_plan as make_plan
