"""From a brief to an approved outline."""
