"""People working on one document: sharing, roles, comments and approvals."""
