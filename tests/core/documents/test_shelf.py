from tests.harness import LEASE, exported, on_both_databases, on_both_messengers


@on_both_messengers
async def test_a_file_without_a_caption_is_offered_for_import(chat, model):
    await chat.upload("lease.md", LEASE)
    await chat.sees("Import lease.md")
    await chat.press("Import")
    await chat.sees("3 sections")
    assert not model.calls


@on_both_messengers
async def test_a_path_is_never_read_for_a_messenger(chat, tmp_path):
    (tmp_path / "private.md").write_bytes(LEASE)
    await chat.ask(f"/import {tmp_path / 'private.md'}", "the file with the")
    await chat.ask("/outline", "No document is open")


async def test_a_bad_file_leaves_the_open_document_open(lease):
    await lease.upload("empty.md", b"", "/import")
    await lease.sees("empty")
    assert await exported(lease) == LEASE


async def test_windows_line_ends_and_byte_order_mark_come_back(chat):
    windows = b"\xef\xbb\xbf" + LEASE.replace(b"\n", b"\r\n")
    await chat.upload("lease.md", windows, "/import")
    assert await exported(chat) == windows


@on_both_databases
async def test_documents_are_listed_opened_renamed_deleted_and_brought_back(lease):
    await lease.ask("/doc sample", "Remote Work Policy")
    await lease.ask("/doc open storage", "Storage Lease is open")
    await lease.ask("/doc rename Locker *14*", "Locker *14*")
    await lease.ask("/doc delete", "is deleted")
    await lease.ask("/outline", "No document is open")
    assert "Locker" not in (await lease.ask("/doc list", "Remote Work")).text
    await lease.press("Bring it back")
    await lease.sees("Locker *14* is open")
    assert await exported(lease) == LEASE


@on_both_messengers
async def test_a_thread_inherits_the_open_document_until_it_opens_its_own(bot, messenger):
    channel, thread = messenger.group(3, 1), messenger.group(3, 1, thread=40)
    await channel.upload("lease.md", LEASE, "/import")
    await channel.sees("is imported")
    await thread.ask("/outline", "Storage Lease")
    await thread.ask("/doc sample", "Remote Work")
    await channel.ask("/outline", "Storage Lease")
