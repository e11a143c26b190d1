"""Slash command declarations. Every module here is loaded as an extension."""
