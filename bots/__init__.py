"""What a person starts: the command line, settings and wiring."""
