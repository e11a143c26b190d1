"""Pillow drawings. Each function returns PNG bytes."""
