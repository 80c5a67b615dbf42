"""Telling players what has happened.

`concern` says whom news concerns, `notifier` writes each of them one notification, and `reactions`
hands that to each channel's own queue: the sockets, mail, and `devices`.
"""
