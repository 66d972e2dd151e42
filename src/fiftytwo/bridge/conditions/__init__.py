"""Expression trees over a deal: what scripts and Python conditions are both made into."""
