"""The connectors as a chat meets them: through sub-agents and the heartbeat."""

from core.connectors.toolbox import Item
from core.heartbeat.bus import announce
from tests.adapters.connectors.test_rss import OLD, rss
from tests.core.delegation.support import Script, has_buttons
from tests.harness import prompt_of
from tests.standins.sites import Site


async def test_sub_agents_search_read_a_feed_and_use_the_host_and_owners_read_russian(
    bot, chat, model, monkeypatch, tmp_path_factory
):
    script, folder = Script(model), tmp_path_factory.mktemp("archive")
    (folder / "rate.txt").write_text("Ставка 7%")
    async with Site() as site:
        site.formats.append("json")
        site.results = [{"url": site.serve("/act", "text/plain", "Срок — десять дней."), "title": "Закон"}]
        for name, value in {
            "WEB_SEARCH_URL": f"{site.url}/searx",
            "RSS_FEEDS": f"courts={site.serve('/rss', 'text/xml', rss(OLD))}",
            "HOST_ACCESS": "write",
            "HOST_FOLDERS": str(folder),
        }.items():
            monkeypatch.setenv(f"CHANCERY_{name}", value)
        await bot.restart(fetch_private=(site.host,))
        script.will(
            ("web.search", {"query": "срок"}),
            ("web.read", {"url": f"{site.url}/act"}),
            ("rss.read", {"feed": "courts"}),
        )
        await chat.ask("/delegate researcher find the term", "Report D1")
        assert all(words in prompt_of(model.calls[-1]) for words in ("десять дней", "Принят закон"))

    script.will(("host.read", {"path": "rate.txt"}), ("host.write", {"path": "new.txt", "text": "8%"}))
    await chat.ask("/delegate sysadmin raise the rate", has_buttons("X1"))
    assert not (folder / "new.txt").exists()
    await chat.ask("/approve X1", "Report D2")
    assert (folder / "new.txt").read_text() == "8%" and "Ставка 7%" in prompt_of(model.calls[-1])

    await chat.ask("/lang ru", "")
    await chat.ask("/delegate tools", "Последние записи ленты")
    await chat.ask("/heartbeat on", "")
    await chat.ask("/heartbeat sources", "Лента courts")
    await chat.ask("/heartbeat follow host.health", "host.health")
    await announce(bot.services, "host.health", Item("1", "Full", ru="Диск заполнен"))
    await chat.ask("/heartbeat now", "Диск заполнен")
