"""Double-dummy analysis: tables, par, the play of a hand, opening leads and choice of contract."""
