import asyncio
import subprocess
import sys
from datetime import UTC, datetime

import psutil
import pytest

from adapters.formats import read
from adapters.formats.worker import FormatWorker
from core.documents.files import Export, Form
from core.texts import Refusal
from tests.adapters.formats.reading.word_files import docx, paragraph

CONTRACT = docx(
    paragraph("1. Fees") + paragraph("None are due.") + paragraph("2. Term") + paragraph("A year.")
)
SLOW = b"1. The Buyer shall pay.\n" * 90_000


def workers():
    return [child for child in psutil.Process().children() if "adapters.formats.worker" in child.cmdline()]


async def test_reads_from_a_folder_that_has_its_own_core(tmp_path, monkeypatch):
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "__init__.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert await FormatWorker().read("a.docx", CONTRACT) == read("a.docx", CONTRACT)


async def test_writes_a_file_that_reads_back():
    document = read("a.docx", CONTRACT).document
    content = await FormatWorker().write(Export(Form.DOCX, document, datetime(2026, 1, 1, tzinfo=UTC)))
    assert [article.title for article in read("b.docx", content).document.articles] == ["Fees", "Term"]


async def test_refusal_crosses_the_process_boundary():
    with pytest.raises(Refusal, match=r"a\.docx is damaged, or is not the DOCX file"):
        await FormatWorker().read("a.docx", docx("<w:p>"))


@pytest.mark.parametrize(
    ("limit", "cause"), [({"seconds": 0.01}, "read-out-of-time"), ({"megabytes": 5}, "read-out-of-memory")]
)
async def test_limit_ends_the_child_with_a_refusal(limit, cause):
    with pytest.raises(Refusal) as refused:
        await FormatWorker(**limit).read("a.txt", SLOW)
    assert refused.value.phrase.name == cause
    assert workers() == []


async def test_long_job_holds_up_no_small_one_and_dies_when_cancelled():
    worker = FormatWorker(at_once=1)
    jobs = [asyncio.create_task(worker.read("a.txt", SLOW)) for _ in range(2)]
    while not workers():
        await asyncio.sleep(0.01)
    assert (await worker.read("b.txt", b"Text.")).document.source == "Text."
    assert len(workers()) == 1
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    assert all(job.cancelled() for job in jobs)
    assert workers() == []


async def test_child_that_dies_is_a_refusal():
    job = asyncio.create_task(FormatWorker().read("a.txt", SLOW))
    while not workers():
        await asyncio.sleep(0.01)
    workers()[0].kill()
    with pytest.raises(Refusal, match="could not process"):
        await job


def test_the_bot_imports_no_heavy_library():
    probe = "import sys, adapters.formats.worker; print({'lxml', 'pypdfium2', 'typst'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout == "set()\n"
