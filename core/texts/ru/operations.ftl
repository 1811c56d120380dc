health-served = Состояние и метрики: { $url }/health и { $url }/metrics
health-not-served = { $cause }. Бот работает без страниц состояния и метрик; укажите в `CHANCERY_HEALTH` свободный порт или `off`.
health-off = Проверять нечего: в `CHANCERY_HEALTH` стоит `off` или не настроен ни один мессенджер.
health-silent = По адресу { $url } никто не отвечает. Запущен ли `chancery run`?
console-database-in-use = Базу данных { $path } использует другой процесс Chancery. Остановите его или укажите другую в CHANCERY_DATABASE_URL.
console-settings-file = Не удалось прочитать настройки из { $path }: { $cause }

## Setup

setup-intro = Токены при вводе не отображаются. Каждый ответ проверяется и сохраняется в { $path }.
setup-about-telegram = Чтобы создать бота и получить токен, отправьте /newbot боту @BotFather.
setup-about-slack = Установите приложение и возьмите токен бота в разделе OAuth & Permissions. В разделе Basic Information создайте токен приложения с правом connections:write, а для режима HTTP возьмите там же Signing Secret.
setup-about-owners = Владельцы допускают людей к боту и выбирают модель. Если никого не указать, при первом запуске появится код, который сделает владельцем вас.
setup-about-model = `ollama:NAME`, `hf:OWNER/REPO`, `mistral:NAME`, `gemini:NAME` или `openai:NAME`. Если ничего не указать, локальная модель будет подобрана под эту машину.
setup-manifest = Для Slack вставьте этот манифест на api.slack.com/apps (Create New App, From a manifest):
setup-or-keep = { $question } (Enter — оставить как есть)
setup-or-skip = { $question } (Enter — пропустить)
setup-telegram-token = Токен бота
setup-slack-token = Токен бота, xoxb-…
setup-slack-second = Токен приложения, xapp-…, или Signing Secret
setup-owners = Владельцы, например telegram:123,slack:U456
setup-model = Модель
setup-key = { $name }
setup-unused = Не настроен.
setup-owners-are = { $owners }
setup-no-owners = Не указаны. Пока владельца нет, при каждом запуске выводится код, который позволяет им стать.
setup-no-model = Не указана: локальная модель будет подобрана под эту машину.
setup-saved = Сохранено в { $path }: { $names }.
setup-not-saved = Не сохранено: { $names }.
setup-again = Попробуйте ещё раз или нажмите Enter, чтобы пропустить этот шаг.
setup-outranked = В переменных окружения или в `.env` у { $name } другое значение, и действует оно. Удалите его оттуда.
setup-line = Строка { $number } не распознана или повторяет настройку, поэтому ничего не сохранено. Записывайте настройки как ИМЯ=значение.
setup-done = Готово. Остальное проверит `chancery doctor`, а запустит бота `chancery run`; если он уже работает, перезапустите его.
setup-incomplete = Не все настройки прошли проверку. Исправьте их и запустите `chancery setup` ещё раз.
