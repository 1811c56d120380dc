"""A person's data as one zip: `data.json`, and their private documents as text files."""

import asyncio
import io
import json
import re
import zipfile
from collections.abc import Mapping
from datetime import datetime
from pathlib import PurePath

from core.documents.files import source_bytes
from core.documents.records import Card
from core.documents.tree import Markup
from core.privacy.records import Holdings, export_name
from core.replies import File
from core.store import Records
from core.texts import Refusal


async def holdings_of(records: Records, person: str) -> Holdings:
    if not (held := await records.personal.holdings(person)):
        raise Refusal("mydata-nothing", key=person[:60])
    return held


async def export_file(records: Records, person: str, now: datetime) -> File:
    held, extract = await holdings_of(records, person), await records.personal.extract(person)
    texts = {}
    for card in extract.documents:
        document = await records.documents.load(card)
        texts[_path(card, document.markup)] = source_bytes(document.source, card.newline, card.bom)
    data = {"person": person, "name": held.name, "exported": now, "files": list(texts), **extract.rows}
    return File(export_name(person), await asyncio.to_thread(_packed, data, texts))


def _path(card: Card, markup: Markup) -> str:
    stem = "-".join(re.findall(r"\w+", PurePath(card.file_name).stem))[:60] or "document"
    return f"documents/{card.id}-{stem}.{'md' if markup is Markup.MARKDOWN else 'txt'}"


def _packed(data: Mapping[str, object], texts: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        readable = json.dumps(data, ensure_ascii=False, indent=2, default=datetime.isoformat)
        archive.writestr("data.json", readable.encode(errors="replace"))
        for path, content in texts.items():
            archive.writestr(path, content)
    return packed.getvalue()
