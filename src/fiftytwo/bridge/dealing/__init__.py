"""From a request to chunks of deals: statistics, mixes, odds and checkpoints."""
