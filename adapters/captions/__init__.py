"""Live captions: the browser extension, and the endpoint that it posts to."""
