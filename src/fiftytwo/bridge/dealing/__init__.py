"""From a condition to batches of deals, statistics and odds."""
