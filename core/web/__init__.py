"""What the web page shows, and who may see it."""
