"""Tokens to formulas as they are written: rows, columns and sides, with their ambiguities open."""
