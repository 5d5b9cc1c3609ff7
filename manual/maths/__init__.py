"""Terms, their values and their proofs. Nothing here sees prose or TeX."""
