from .database import SavedSetsError as SavedSetsError
from .hand_ranges import hands_script as hands_script
from .rarity import case_odds as case_odds
from .sessions import SessionStore as SessionStore, SessionSummary as SessionSummary
from .spec import BoardSpec as BoardSpec, SetEntry as SetEntry
from .store import (
    ConflictError as ConflictError,
    SavedSet as SavedSet,
    SetStore as SetStore,
    SetSummary as SetSummary,
)
