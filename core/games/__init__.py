"""Duels, luck and other expected-value questions."""
