"""The full-screen FreeCell game."""
