"""House style: how a document is to be written, and what it is reviewed against."""
