"""Exact proofs, for what evaluation has borne out."""
