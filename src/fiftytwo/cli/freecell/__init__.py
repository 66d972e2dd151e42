"""The commands of `fiftytwo freecell`."""
