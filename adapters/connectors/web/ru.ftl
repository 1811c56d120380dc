web-read-empty = На странице с { $host } нет текста. Возможно, ей нужен JavaScript.
web-read-heavy = Страница с { $host } слишком велика или запутанна, прочитать её не удалось.
searxng-no-query = Укажите, что искать.
searxng-no-json = SearXNG на { $host } отказывается отвечать в JSON (HTTP 403). Добавьте `json` в `search.formats` в его `settings.yml`.
searxng-limiter = SearXNG на { $host } ограничивает запросы (HTTP 429). Выключите его limiter или добавьте эту машину в `pass_ip` в его `limiter.toml`.
searxng-other = Ответ { $host } не похож на ответ SearXNG. Проверьте `CHANCERY_WEB_SEARCH_URL`.
searxng-engines = Ничего не найдено, а часть поисковых систем не ответила: { $cause }

about-web-search = Поиск в интернете: заголовки, адреса и выдержки.
about-web-read = Прочитать веб-страницу, PDF или DOCX по адресу.
