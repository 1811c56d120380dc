"""Who may talk: owners, and those they admit."""
