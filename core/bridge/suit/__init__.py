"""The best play of one suit against best defence. `study` is the way in; docs/suit-play.md has the method."""
