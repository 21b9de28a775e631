"""The stated limits. Input past one is refused before any work is done on it."""

MAP_SIDE = 300
HEX_NUMBER = 999  # of a column or a row
INPUT_BYTES = 50_000_000
REQUEST_BYTES = 25_000_000  # from a page to hexkit serve
PICTURE_PIXELS = 100_000_000
PRINT_SIDE = 2_400  # pixels that a picture keeps: over 300 an inch across the widest page's text
SHEET_ROWS = 5_000
DICE = 1_000
TABLE_DEPTH = 20
RESULT_CHARACTERS = 10_000
TABLE_OUTCOMES = 10_000
STRIP_ROWS = 100
ROOMS = 200
EXITS = 24  # of a room
WAYS = 400  # in a place
TOML_DEPTH = 50
DAYS = 1_000_000  # of a date
MONTHS = 100
MONTH_DAYS = 400
WEEK_DAYS = 15
LEAP_YEARS = 1_000
CLOCK_STEPS = 60
PARTIES = 100
