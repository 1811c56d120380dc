"""What it is given to work with."""

from dataclasses import dataclass


@dataclass
class Pulse: ...
