from .bidding import advice_text as advice_text, meanings_text as meanings_text
from .charts import check_chart as check_chart
from .comparisons import comparison_json as comparison_json, comparison_text as comparison_text
from .hands import (
    count_json as count_json,
    count_text as count_text,
    game_text as game_text,
    points_text as points_text,
)
from .randomness import (
    plot_randomness as plot_randomness,
    randomness_json as randomness_json,
    randomness_text as randomness_text,
)
from .session.csv import Rows as Rows
from .session.writing import (
    session_formats as session_formats,
    session_outline as session_outline,
    session_text as session_text,
    write_session as write_session,
)
from .solutions import solution_text as solution_text
from .statistics import odds_text as odds_text, statistics_text as statistics_text
