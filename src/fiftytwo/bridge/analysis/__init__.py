"""Questions for the solver: the boards of a file, opening leads, and choice of contract."""
