"""A game with its history, and the coach."""
