"""What is remembered: facts, entities and their relations."""
