"""How large a spreadsheet may be."""

ROW_LIMIT = 50_000
HEADING_ROWS = 50  # how far down the headings may be, under a title
COLUMN_LIMIT = 200
SIZE_LIMIT_MB = 100  # of text, and of a workbook once unpacked
JSON_LIMIT_MB = 20  # of a list, which is parsed whole
LINE_LIMIT = 1_048_576  # empty ones included: all that Excel has
