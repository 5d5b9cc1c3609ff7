"""Verdicts in words, in both languages."""
