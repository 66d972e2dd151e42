"""Positions, moves, numbered deals, and their notation."""
