"""The extension as one file that a chat can carry."""

import io
import zipfile
from pathlib import Path

EXTENSION = Path(__file__).with_name("extension")


def extension_zip() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(filter(Path.is_file, EXTENSION.rglob("*"))):
            archive.write(path, path.relative_to(EXTENSION))
    return packed.getvalue()
