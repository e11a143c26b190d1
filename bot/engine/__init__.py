"""The async wrapper around the mathematics. Workers import this package, so it imports nothing."""
