"""Double dummy: the tricks of a position, whole tables, par, and the review of a play."""
