"""The results of a session, read from any file that holds them."""
