"""Decodes pictures, and calls the service that makes them."""
