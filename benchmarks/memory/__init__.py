"""How well and how fast memory recalls."""
