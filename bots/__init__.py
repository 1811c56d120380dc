"""What a person starts: the command line, settings and wiring."""

import os

# This file runs before any that a model can change, so a change that a crash left unproven is undone here.
if os.path.exists(_note := os.path.join(os.path.dirname(__file__), ".unsettled")):  # noqa: PTH110, PTH118, PTH120
    from bots.self_change.guardian import recover_noted

    recover_noted(_note)
