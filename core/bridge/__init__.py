"""Bridge: odds, suit play and deals."""
