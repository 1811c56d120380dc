"""`chancery eval`: the figures that an owner can measure on their own files and model."""
