"""Meetings and their captions."""
