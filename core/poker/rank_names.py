"""Ranks in words, indexed as in `cards`."""

NAMES = (
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace",
)  # fmt: skip
PLURALS = tuple(name + ("es" if name == "six" else "s") for name in NAMES)
