"""The connectors that ship with Chancery. Each is a plugin, found through its entry point."""
