"""What the product does. Imports no platform SDK and no SQL."""
