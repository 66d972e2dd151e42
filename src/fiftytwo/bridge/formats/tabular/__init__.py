"""A row or an object for each board, for programs and spreadsheets."""
