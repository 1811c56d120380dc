web-read-empty = The page at { $host } has no text to read. It may need JavaScript.
web-read-heavy = The page at { $host } is too large or too tangled to read.
searxng-no-query = Say what to search for.
searxng-no-json = SearXNG at { $host } refuses to answer in JSON (HTTP 403). Add `json` to `search.formats` in its `settings.yml`.
searxng-limiter = SearXNG at { $host } is limiting requests (HTTP 429). Turn its limiter off, or add this machine to `pass_ip` in its `limiter.toml`.
searxng-other = What { $host } sent is not SearXNG's answer. Check `CHANCERY_WEB_SEARCH_URL`.
searxng-engines = Nothing was found, and some search engines did not answer: { $cause }

# Models read the English ones too.
about-web-search = Search the web: titles, addresses and snippets.
about-web-read = Read a web page, or a PDF or DOCX at an address.
