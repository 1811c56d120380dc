"""`chancery setup`: asks for the tokens, checks them, and saves them in the data folder."""
