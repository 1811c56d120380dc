"""The code team: from a request to a merged change with green tests."""
