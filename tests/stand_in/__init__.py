"""A stand-in for Discord on loopback, REST and gateway, that drives the bot as a process on the real clock.

It has one server. Permissions are reported but not enforced: use `fail()` for a 403.
"""
