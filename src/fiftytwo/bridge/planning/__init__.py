"""What a condition requires of each seat: counting those deals, and sampling them exactly."""
