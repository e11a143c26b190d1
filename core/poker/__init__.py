"""Poker: hands, odds, equity and hand histories."""
