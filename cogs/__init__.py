"""Slash command declarations. Every KibitzCog in a module here is loaded."""
