"""Solving a range of numbered deals."""
