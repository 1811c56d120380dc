"""Finds the plugins, and hands each the one object through which it reaches Chancery."""
