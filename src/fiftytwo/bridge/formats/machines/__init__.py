"""The files that dealing machines take."""
