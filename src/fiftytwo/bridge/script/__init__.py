"""The Dealer script language: text to an expression tree, with diagnostics."""
