"""What a platform shows outside any chat, such as a home page or a picker. It only reads."""

from core.overview.service import Browsing, Overview

__all__ = ["Browsing", "Overview"]
