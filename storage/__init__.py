"""Tables, repositories, migrations and checkpoints."""
