"""One module of routes for each area of the app."""
