from tests.plugins import plugged
from tests.refusals import refused
from tests.standins.sites import Site

OLD = """<item><title>Закон &amp; порядок</title><link>/news/1</link><guid isPermaLink="false">n1</guid>
<pubDate>Wed, 30 Dec 2026 10:00:00 +0300</pubDate>
<description><![CDATA[<p>Принят</p><p>закон<script>steal()</script></p>]]></description></item>"""
NEW = "<item><title>Поправки</title><pubDate>Thu, 31 Dec 2026 10:00:00 +0300</pubDate></item>"
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Courts</title><entry><id>tag:courts,2027:1</id>
<title>If a &lt; b</title><link href="https://example.com/1"/><updated>2027-01-01T08:00:00Z</updated>
<content type="html">&lt;b>Upheld&lt;/b></content></entry></feed>"""


def rss(*items):
    head = '<?xml version="1.0" encoding="windows-1251"?><rss version="2.0"><channel><title>Вести</title>'
    return f"{head}{''.join(items)}</channel></rss>".encode("cp1251")


async def test_each_feed_is_a_source_that_is_downloaded_only_when_it_has_changed(tmp_path):
    async with Site() as site:
        news, courts = site.serve("/rss", "text/xml", rss(OLD)), site.serve("/atom", "text/plain", ATOM)
        feeds = {"CHANCERY_RSS_FEEDS": f"вести={news}?key=a,b, courts={courts}"}
        async with plugged("rss", tmp_path, feeds) as plugin:
            [first] = await plugin.poll("rss.вести")
            assert first.text == f"Закон & порядок\n2026-12-30 {site.url}/news/1\nПринят закон"
            assert await plugin.poll("rss.вести") == [first]
            site.serve("/rss", "text/xml", rss(OLD, NEW))
            new, old = await plugin.poll("rss.вести")
            assert (new.text, old) == ("Поправки\n2026-12-31", first)
            assert await plugin.use("rss.read", feed="вести", count=1) == new.text
            assert [status for _, status in site.answered] == [200, 304, 200, 304]

            site.validator = "Last-Modified"
            for status in (200, 304):
                entry = await plugin.use("rss.read", feed="courts")
                assert entry == "If a < b\n2027-01-01 https://example.com/1\nUpheld"
                assert site.answered[-1][1] == status
            assert "There are: вести, courts" in await refused(plugin.use("rss.read", feed="other"))

            site.validator = "ETag"
            (tmp_path / "local.xml").write_bytes(rss(OLD))
            for content in (
                "<html><body>Moved</body></html>",
                "",
                rss(OLD)[:130],
                str(tmp_path / "local.xml"),
            ):
                site.serve("/rss", "text/xml", content)
                for _ in range(2):  # a bad one is not remembered as unchanged
                    assert "RSS or Atom" in await refused(plugin.poll("rss.вести"))
            site.serve("/rss", "text/html", rss())
            assert await plugin.poll("rss.вести") == []
