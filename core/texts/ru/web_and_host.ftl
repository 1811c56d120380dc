connector-no-part = Такой части нет. Всего частей в тексте: { $count }.

web-read-empty = На странице с { $host } нет текста. Возможно, ей нужен JavaScript.
web-read-heavy = Страница с { $host } слишком велика или запутанна, прочитать её не удалось.
searxng-no-query = Укажите, что искать.
searxng-no-json = SearXNG на { $host } отказывается отвечать в JSON (HTTP 403). Добавьте `json` в `search.formats` в его `settings.yml`.
searxng-limiter = SearXNG на { $host } ограничивает запросы (HTTP 429). Выключите его limiter или добавьте эту машину в `pass_ip` в его `limiter.toml`.
searxng-other = Ответ { $host } не похож на ответ SearXNG. Проверьте `CHANCERY_WEB_SEARCH_URL`.
searxng-engines = Ничего не найдено, а часть поисковых систем не ответила: { $cause }

rss-unknown = Такой ленты нет. Есть: { $names }.
rss-not-a-feed = По адресу ленты «{ $name }» нет целой ленты RSS или Atom.

host-outside = { $path } лежит вне разрешённых папок: { $folders }.
host-no-file = { $path } не существует, не является обычным файлом или скрыт как секретный.
host-no-phrase = Укажите, что искать.
host-failed = В песочнице это не удалось: { $cause }
