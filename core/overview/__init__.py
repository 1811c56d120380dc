"""What a platform shows outside any chat, such as a home page or a picker. It only reads."""

from core.overview.addressing import ChatCommands
from core.overview.records import Choice, Field, Form, FormKey, FormKind, Home, Input, Listed, Unfit
from core.overview.service import Browsing, Overview

__all__ = [
    "Browsing",
    "ChatCommands",
    "Choice",
    "Field",
    "Form",
    "FormKey",
    "FormKind",
    "Home",
    "Input",
    "Listed",
    "Overview",
    "Unfit",
]
