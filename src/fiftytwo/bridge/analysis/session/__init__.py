"""Scoring a session, ranking its pairs, and finding where their points went."""
