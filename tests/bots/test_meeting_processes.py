import asyncio

from tests.harness import environment, running
from tests.meetings import MEET, PAIRING, caption, pairing_in, post, secretary, vtt


async def test_the_leader_takes_captions_for_a_call_that_a_worker_tied(
    tmp_path, model, messenger, new_postgres_database
):
    settings = {"CHANCERY_DATABASE_URL": new_postgres_database(), "CHANCERY_WEB_LISTEN": "0"}
    settings["CHANCERY_CAPTIONS_LISTEN"] = ""  # so it goes by the web page's
    env, chat = environment(tmp_path / "home", model, messenger, **settings), messenger.private(1)
    async with running(env | {"CHANCERY_RUN_WORKS": "off"}, "run"):
        await messenger.connected()
        async with running(env, "worker"):
            await chat.say(f"/meeting {MEET}")
            assert await post(await pairing_in(chat), caption(0, "Good morning.")) == 200
            await chat.ask("/meeting now", "Anna: Good morning.")


async def test_the_terminal_takes_captions_and_a_transcripts_path(tmp_path, model):
    env = environment(tmp_path / "home", model)
    model.default = secretary
    (path := tmp_path / "board.vtt").write_bytes(vtt([("Anna", "We decided to sell the van.")]))
    async with running(env, "chat") as process:
        process.stdin.write(f"/meeting {MEET}\n".encode())
        async with asyncio.timeout(60):
            while not (pairing := PAIRING.search((await process.stdout.readline()).decode())):
                assert not process.stdout.at_eof()
        assert await post(pairing[0], caption(0, "Good morning.")) == 200
        out, _ = await process.communicate(f"/meeting now\n/meeting {path}\nmake the minutes".encode())
    assert b"Anna: Good morning." in out and b"Sell the van. (Anna, 0:00:00)" in out
