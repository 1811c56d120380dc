"""A seeded fault run: people write to a real `chancery run` while everything around it fails."""
