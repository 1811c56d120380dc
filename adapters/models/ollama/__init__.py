"""Ollama: its API, the hosts that run it, and a private one in the data folder."""
