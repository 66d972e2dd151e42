"""Reading a position as people type it."""
