"""The interactive games."""
