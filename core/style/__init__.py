"""House style: how a document is to be written, and what it is reviewed against.

A setting is a field in `house`, which `fields` and `files` then read and write as TOML. `settings` changes
one by a chat message, and `view` shows it. The templates are in `shipped/`.
"""
