"""Models from Hugging Face, imported into Ollama."""
