from .bidding import advice_text as advice_text, meanings_text as meanings_text
from .charts import check_chart as check_chart
from .comparisons import comparison_text as comparison_text
from .hands import (
    count_json as count_json,
    count_text as count_text,
    game_text as game_text,
    points_text as points_text,
)
from .solutions import solution_text as solution_text
from .statistics import odds_text as odds_text, statistics_text as statistics_text
