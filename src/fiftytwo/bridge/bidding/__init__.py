"""Bidding systems as data: a hand gives a call, and an auction gives a condition."""
