"""Winning a position, or proving that it is lost."""
