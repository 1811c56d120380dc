"""Draws a tree of messages as a PNG. The words reach the typst template as JSON, so none is ever code."""

import json
from dataclasses import asdict
from importlib.resources import files

import typst

from core.conversation.drawing import Drawing

PIXELS_PER_INCH = 170


def draw(drawing: Drawing) -> bytes:
    template = files(__package__).joinpath("picture.typ").read_bytes()
    inputs = {"drawing": json.dumps(asdict(drawing), ensure_ascii=False)}
    return typst.compile(template, format="png", ppi=PIXELS_PER_INCH, sys_inputs=inputs)
