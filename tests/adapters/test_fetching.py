import asyncio
import gzip
from ipaddress import ip_address

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from adapters.fetching import Fetcher, is_public
from core.texts import Refusal


@pytest.fixture
async def sites():
    """Two servers. Each notes the requests that reach it."""

    async def answer(request):
        request.app[asked].append(request)
        match request.path:
            case "/go":
                raise web.HTTPFound(request.query["to"])
            case "/loop":
                raise web.HTTPFound("/loop")
            case "/gate" if "seen" not in request.cookies:
                raise web.HTTPFound("/gate", headers={"Set-Cookie": "seen=1"})
            case "/gate":
                return web.Response(text="in", headers={"Content-Security-Policy": "x" * 20_000})
            case "/packed":
                return web.Response(body=gzip.compress(bytes(10**6)), headers={"Content-Encoding": "gzip"})
            case "/drip":
                response = web.StreamResponse()
                await response.prepare(request)
                while True:
                    await response.write(b".")
                    await asyncio.sleep(0.02)
            case "/page":
                return web.Response(text="привет")
        raise web.HTTPNotFound

    asked, servers = web.AppKey("asked", list), []
    for _ in range(2):
        app = web.Application()
        app[asked] = []
        app.router.add_get("/{path:.*}", answer)
        server = Server(app)
        await server.start_server()
        server.asked, server.url = app[asked], f"http://127.0.0.1:{server.port}"
        servers.append(server)
    yield servers
    for server in servers:
        await server.close()


async def refusal(fetcher, url):
    with pytest.raises(Refusal) as raised:
        await fetcher.get(url)
    return str(raised.value)


async def test_a_private_address_is_never_connected_to_however_it_is_spelt_or_reached(sites):
    trusted, other = sites
    fetcher = Fetcher().trusting(trusted.url)
    for host in ("127.0.0.1", "localhost", "[::ffff:127.0.0.1]"):
        url = f"http://{host}:{other.port}/page"
        assert "private address" in await refusal(fetcher, url)
        assert "private address" in await refusal(fetcher, f"{trusted.url}/go?to={url}")
    for host in ("127.1", "2130706433", "0x7f.0.0.1"):
        await refusal(fetcher, f"http://{host}:{other.port}/page")
    assert not other.asked


async def test_a_configured_network_is_fetched_and_headers_stay_with_their_origin(sites):
    first, second = sites
    fetched = await Fetcher(["127.0.0.0/8"]).get(f"{first.url}/go?to={second.url}/page", {"X-Key": "k"})
    assert (fetched.url, fetched.content.decode(fetched.charset)) == (f"{second.url}/page", "привет")
    assert [one.headers.get("X-Key") for one in first.asked + second.asked] == ["k", None]
    assert (await Fetcher().trusting(first.url).get(f"{first.url}/gate")).content == b"in"


async def test_each_limit_is_named(sites):
    url = sites[0].url
    fetcher = Fetcher(most_bytes=2**19).trusting(url)
    assert "larger than 0.5 MB" in await refusal(fetcher, f"{url}/packed")
    assert "too many times" in await refusal(fetcher, f"{url}/loop")
    assert "HTTP 404" in await refusal(fetcher, f"{url}/none")
    assert "not an http" in await refusal(fetcher, f"{url}/go?to=file:///page")
    assert "in full within" in await refusal(Fetcher(seconds=0.1).trusting(url), f"{url}/drip")


def test_which_addresses_are_public():
    private = "10.1.2.3 172.16.0.1 192.168.0.1 100.64.0.1 169.254.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fe80::1"
    private += " fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1"
    assert [one for one in private.split() if is_public(ip_address(one))] == []
    assert all(is_public(ip_address(one)) for one in ("8.8.8.8", "2606:4700::1", "64:ff9b::808:808"))
