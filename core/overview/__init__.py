"""What a platform shows outside any chat, such as a home page or a picker. It only reads."""

from core.overview.records import Choice, Field, Form, FormKey, FormKind, Home, Input, Listed, Unfit
from core.overview.service import Browsing, Overview

__all__ = [
    "Browsing",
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
