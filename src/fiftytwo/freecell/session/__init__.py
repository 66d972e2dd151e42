"""A sitting at the table, which every front end shares."""
