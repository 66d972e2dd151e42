"""Running work that is cut into numbered chunks."""
