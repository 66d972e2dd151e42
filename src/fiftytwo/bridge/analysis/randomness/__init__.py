"""Whether a set of deals could have come from a fair shuffle."""
