import pytest

from adapters.connectors.web.pages import SMALL_PAGE
from tests.adapters.formats.reading.pdf_files import annotated
from tests.plugins import plugged
from tests.refusals import refused
from tests.standins.sites import Site

RUSSIAN = (
    "Арендатор обязан своевременно вносить плату за пользование имуществом, если иное не указано в договоре."
)


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


def page(body, head=""):
    return (
        f"<!DOCTYPE html><html><head>{head}<title>Code</title><script>track()</script></head><body>"
        f"<nav><a href='/'>Home</a></nav><article>{body}</article><footer>Cookies</footer></body></html>"
    )


async def test_pages_and_files_are_read_as_text_in_any_encoding_and_in_parts(site, tmp_path):
    async with plugged("web", tmp_path, {"CHANCERY_WEB_READ": "on"}, fetch_private=[site.host]) as web:

        def read(media_type, content, **arguments):
            return web.use("web.read", url=site.serve("/law/page", media_type, content), **arguments)

        assert [(tool.name, tool.effect) for tool in web.toolbox.tools.values()] == [("web.read", "asks")]
        body, japanese = f"<p>{RUSSIAN}</p>", "賃借人は賃料を支払わなければならない。"
        for media_type, content in (
            ("text/html; charset=koi8-r", page(body).encode("koi8-r")),
            ("text/html", page(body, "<meta charset='windows-1251'>").encode("cp1251")),
            ("text/html", page(body).encode("cp1251")),
            ("text/html", page(body).encode("utf-16")),
            ("text/html; charset=iso-8859-1", page(body)),
            ("text/html; charset=no-such", page(body)),
            ("application/xhtml+xml", "<?xml version='1.0' encoding='utf-8'?>" + page(body)),
            ("application/octet-stream", page(body)),
            ("text/html", body),
            ("text/plain", RUSSIAN.encode("cp1251")),
        ):
            assert (await read(media_type, content)).removeprefix("Code\n\n") == RUSSIAN, media_type
        declared = page(
            f"<p>{japanese}</p>", "<meta http-equiv=Content-Type content='text/html; charset=sjis'>"
        )
        assert japanese in await read("text/html", declared.encode("sjis"))

        flat = "".join(f"<h2>Статья {n}</h2><p>{n}: <a href=/x>см.</a> {RUSSIAN}</p>" for n in range(40))
        assert (await read("text/html", f"<html><body><div>{flat}")).count("Статья") == 40

        assert "Text." in await read("application/octet-stream", annotated())

        law = (
            f"<h1>Статья 15<sup>1</sup></h1>{3 * body}<ol start=3><li>Оплата<ol type=a><li>аванс"
            "<li><p>остаток</ol><li value=7>Срок</ol><ol style='list-style: upper-roman' reversed><li>Два"
            "<li>Один</ol><ol><li>(б) своё</ol><div id=share-capital><h2>Капитал</h2><p>Доли равны.</div>"
            "<aside class=footnote>В редакции 2020 года</aside><div class=share><a href=/vk>VK</a></div>"
        )
        for content in (page(law), law, page(law, f"<style>{' ' * SMALL_PAGE}</style>")):
            text = await read("text/html", content)
            wanted = "15^1|3. Оплата|a. аванс|b. остаток|7. Срок|II. Два|(б) своё|Доли равны|В редакции"
            assert [one for one in wanted.split("|") if one not in text] == [], text
            assert "1. (б)" not in text and "Cookies" not in text
        assert "VK" not in text
        unclosed = "".join(f"<font><div>Статья {n}." for n in range(400))
        assert (await read("text/html", unclosed)).endswith("Статья 398.\nСтатья 399.")
        assert "end may be missing" in await read("text/html", 4 * unclosed)

        clauses = [f"Clause {n} binds the tenant in a way of its own, as follows." for n in range(700)]
        long = page("".join(f"<p>{one}</p>" for one in clauses) + "<p>See <a href='next'>the rest</a>.</p>")
        parts = [await read("text/html", long)]
        parts += [await read("text/html", "<p>Changed meanwhile</p>", part=number) for number in (2, -1)]
        assert [part.partition("\n")[0] for part in parts] == [f"[Part {n} of 3]" for n in (1, 2, 3)]
        assert all("".join(parts).count(clause) == 1 for clause in clauses)
        assert "the text has 3" in await refused(read("text/html", long, part=4))
        assert f"[the rest]({site.url}/law/next)" in await read("text/html", long, part=-1, links=True)

        for content in ("", "<html><body><div id=app></div><script>draw()</script></body></html>"):
            assert "no text to read" in await refused(read("text/html", content))
        assert "page" in await refused(read("image/png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))))
        assert "HTTP 404" in await refused(web.use("web.read", url=f"{site.url}/gone"))
        assert "not an http" in await refused(web.use("web.read", url=f"file://{tmp_path}"))


async def test_search_asks_searxng_whose_address_is_not_opened_to_reading(site, tmp_path):
    async with plugged("web", tmp_path, {"CHANCERY_WEB_SEARCH_URL": f"{site.url}/searx/"}) as web:
        assert "Add json to search.formats" in await refused(web.use("web.search", query="lease"))
        site.formats.append("json")
        assert await web.use("web.search", query="lease") == "Nothing was found."
        site.unresponsive = [["brave", "Suspended: too many requests"]]
        assert "brave: Suspended" in await refused(web.use("web.search", query="lease"))
        site.results = [{"url": None}, {"url": "https://example.com/1", "title": "ГК РФ", "content": RUSSIAN}]
        found = await web.use("web.search", query="!! аренда & наём 100%")
        assert found == f"1. ГК РФ\nhttps://example.com/1\n{RUSSIAN}"
        await web.use("web.search", query="firms of <50 people :tax !news")
        assert site.searched[-2:] == ["аренда & наём 100%", "firms of < 50 people : tax news"]
        # As SearXNG is shipped, this is the only form in which Wikipedia answers.
        site.infoboxes = [{"infobox": "Lease", "id": "https://example.org/Lease", "content": "A contract."}]
        found = await web.use("web.search", query="lease")
        assert found.startswith("1. Lease\nhttps://example.org/Lease\nA contract.\n\n2. ГК РФ")
        assert "what to search" in await refused(web.use("web.search", query=" "))
        assert "private address" in await refused(web.use("web.read", url=site.url))

    site.serve("/search", "text/html", page("A shop"))
    async with plugged("web", tmp_path, {"CHANCERY_WEB_SEARCH_URL": site.url}) as web:
        assert "not SearXNG's answer" in await refused(web.use("web.search", query="lease"))
    async with plugged("web", tmp_path, {"CHANCERY_WEB_SEARCH_URL": "searx.local"}) as web:
        assert "CHANCERY_WEB_SEARCH_URL: it should be an http" in web.problems["web"]
