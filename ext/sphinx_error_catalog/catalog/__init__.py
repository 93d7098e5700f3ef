"""Entries as plain data: what they hold, and how they are named, read, written and merged.

Nothing here imports Sphinx or another part of the package.
"""
