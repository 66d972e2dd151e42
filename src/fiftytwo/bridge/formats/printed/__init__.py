"""Boards drawn for people: diagrams, and hand records in HTML and PDF."""
