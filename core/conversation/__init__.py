"""The graph that handles each event, and ordinary talk with the model."""
