"""The code team's runs."""
