"""How much a page may ask for. The manual's page on the app states the same figures."""

UPLOAD_BYTES = 20_000_000
TEXT_LENGTH = 100_000
BOARDS = 5_000
DEALS = 5_000  # for one question
CONTRACTS = 12
RESULTS = 20_000  # in one session
WORK_SECONDS = 600
# A browser opens six connections to a server, and one must stay free for other tabs' pages.
WORK_AT_ONCE = 5
