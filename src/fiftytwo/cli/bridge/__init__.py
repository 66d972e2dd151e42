"""The commands of `fiftytwo bridge`, and `fiftytwo dealer`."""
