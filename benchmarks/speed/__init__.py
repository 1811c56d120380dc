"""Chancery beside the floor: `python -m benchmarks.speed`. `driver` also serves other benchmarks."""
