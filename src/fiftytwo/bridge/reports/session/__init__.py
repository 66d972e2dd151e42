"""The report of a session: one outline, drawn as text, HTML or PDF, and its tables as CSV."""
