"""Bridge Base Online's LIN, and its handviewer links."""
