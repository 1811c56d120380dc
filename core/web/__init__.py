"""What the web page shows, and who may see it.

`sessions` signs a person in, and each call is then a `visit`. The page reads through `news`, `talks` and
`documents`, and writes through `asking`; `carrier` takes the place of a platform for its turns.
"""
