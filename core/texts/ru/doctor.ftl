doctor-checking = Проверяю. Если модели нужно загрузиться в память, это займёт до { $seconds } с.
doctor-fine = норма
doctor-warning = внимание
doctor-failure = ОШИБКА
doctor-fix = Что делать: { $fix }
doctor-total = Ошибок: { $failures }. Предупреждений: { $warnings }.
doctor-check-settings = Настройки
doctor-check-folder = Папка данных
doctor-check-telegram = Telegram
doctor-check-slack = Slack
doctor-check-database = База данных
doctor-check-model = Модель
doctor-check-embeddings = Поиск по смыслу
doctor-check-owners = Владельцы
doctor-slow = Проверка не закончилась за { $seconds } с.
doctor-fix-slow = Проверьте сеть и адрес сервера. `chancery doctor --timeout 300` ждёт дольше.
doctor-fix-slow-model = Возможно, модель загружается или занята другими запросами: попробуйте `chancery doctor --timeout 300`. Если она так и молчит, перезапустите её сервер или выберите модель поменьше.
doctor-broke = Проверка прервалась из-за непредвиденной ошибки: { $cause }
doctor-fix-broke = Проверьте адреса и пути в настройках. Если они верны, сообщите об этой ошибке.

## Settings and the data folder

doctor-settings = Ошибок в настройках нет.
doctor-setting-wrong = { $problem }
doctor-fix-setting = Исправьте значение в переменных окружения, в `.env` или в { $path }.
doctor-fix-settings-file = Откройте файл для чтения и сохраните его в UTF-8 либо удалите его и запустите `chancery setup`.
doctor-setting-unknown = Настройки { $name } не существует, она ни на что не влияет.
doctor-fix-rename = Если имелась в виду { $name }, исправьте имя.
doctor-no-messenger = Ни Telegram, ни Slack не настроены, поэтому работает только чат в терминале.
doctor-fix-setup = Запустите `chancery setup`.
doctor-folder = Папка { $path } доступна для записи.
doctor-folder-new = Папка { $path } будет создана при первом запуске.
doctor-not-writable = Этот пользователь не может писать в { $path }.
doctor-fix-rights = Папка { $path } и её файлы должны принадлежать пользователю, который запускает Chancery. Исправьте права или выберите другое место.
doctor-open-to-others = Доступ к { $path } есть у других пользователей этой машины.
doctor-fix-mode = chmod { $mode } { $path }
doctor-room = На диске свободно { $free }.
doctor-fix-room = Освободите место или перенесите `CHANCERY_HOME` на диск побольше. Когда диск полон, бот не принимает сообщения.

## The database

doctor-database = База данных { $place } открывается, её схема ({ $revision }) актуальна.
doctor-database-new = База данных { $place } будет подготовлена при первом запуске.
doctor-database-unreadable = Не удаётся прочитать базу данных: { $cause }
doctor-fix-database = Проверьте `CHANCERY_DATABASE_URL` и работает ли сервер. Для PostgreSQL нужен `pip install 'chancery-bot[postgres]'`.
doctor-fix-sqlite = Проверьте права на файл и закройте другие программы, в которых он открыт. Если он повреждён, остановите бота и выполните `chancery restore ФАЙЛ`.
doctor-schema-older = Схема базы данных ({ $revision }) осталась от прежней версии Chancery.
doctor-fix-migrate = Она обновится при следующем запуске. Если может понадобиться откат, сначала скопируйте базу.
doctor-schema-newer = Схема базы данных ({ $revision }) создана более новой версией Chancery.
doctor-fix-upgrade = Обновите Chancery или восстановите резервную копию, сделанную этой версией.
doctor-tables-missing = В базе данных нет таблиц: { $tables }.
doctor-database-sound = Проверка целостности пройдена.
doctor-database-damaged = База данных повреждена: { $cause }
doctor-fix-restore = Остановите бота, сохраните копию базы и выполните `chancery restore ФАЙЛ` с последней резервной копией.
doctor-database-locked = Другая программа держит базу данных заблокированной, и бот не может в неё писать.
doctor-fix-locked = Завершите транзакцию в этой программе или закройте её. Бот продолжит работу сам.
doctor-backlog = Сообщений ждёт ответа: { $inbox }. Ответов ждёт отправки: { $outbox }. Заданий в работе: { $jobs }.
doctor-backlog-old = Самое старое сообщение ждёт уже { $minutes } мин.
doctor-fix-backlog = Запустите `chancery run`. Если бот работает, посмотрите проверку модели и `chancery.log`.
doctor-kept = Запросов, отложенных после сбоя: { $count }.
doctor-fix-kept = Их повторит `/retry` в тех же чатах. Ошибки записаны в `chancery.log`.
doctor-replies-aside = Ответов, которые не приняла платформа: { $count }. Последняя причина: { $reason }
doctor-fix-replies-aside = Проверьте, что бот по-прежнему состоит в этих чатах и может в них писать. Повторно эти ответы не отправляются.

## The model

doctor-ollama = Ollama отвечает по адресу { $address }.
doctor-ollama-old = Ollama { $version } по адресу { $address } молча обрезает слишком длинный запрос.
doctor-fix-ollama-old = Обновите её до версии { $version } или новее.
doctor-fix-ollama = Запустите её командой `ollama serve` или исправьте `OLLAMA_HOST`.
doctor-no-ollama = Ollama пока не запущена и не установлена.
doctor-no-model = Модель не указана, а в Ollama пока нет ни одной подходящей.
doctor-fix-first-start = `chancery run` скачает всё нужное. Либо укажите в `OLLAMA_HOST` и `CHANCERY_MODEL` то, что у вас уже есть.
doctor-model-absent = В Ollama нет модели { $name }.
doctor-fix-pull = Проверьте название и выполните ollama pull { $tag } либо запустите `chancery run`: он скачает её сам.
doctor-fix-download = Проверьте название; `chancery run` скачает её сам.
doctor-model-answers = Модель { $name } ответила за { $seconds } с.
doctor-fix-key = `chancery setup` спросит ключ, проверит его и сохранит.
doctor-fix-model = Проверьте `CHANCERY_MODEL` и адрес сервера модели. Модель, выбранная в чате командой `/model NAME all`, важнее настройки.
doctor-fix-model-down = Проверьте сервер модели, его журнал и сеть, затем повторите.
doctor-fix-poor = Попробуйте её в `chancery chat`. Если там то же самое, выберите другую модель.
doctor-fix-weak = Укажите модель покрупнее в `CHANCERY_MODEL` или отправьте `/model NAME all`.
doctor-fix-split = Уменьшите `CHANCERY_CONTEXT_TOKENS`, выберите модель поменьше или закройте другие программы, занимающие видеокарту.
doctor-fix-cpu = Если на сервере есть видеокарта, проверьте драйвер (`nvidia-smi`), а Docker запускайте с `--gpus all`. Без неё быстрее работает небольшая модель.
doctor-window = Размер окна в токенах: { $wanted }; модель допускает { $own }.
doctor-window-unknown = Размер окна в токенах: { $wanted }; сколько допускает модель, сервер не сообщает.
doctor-window-over = В `CHANCERY_CONTEXT_TOKENS` указано { $wanted }, но модель допускает только { $own }.
doctor-fix-window = Укажите в `CHANCERY_CONTEXT_TOKENS` { $own } или выберите модель с окном побольше.
doctor-window-loaded = Модель загружена с окном { $loaded }.
doctor-fix-loaded = Сервер и прокси перед ним должны принимать `num_ctx`, равный { $wanted }; иначе укажите в `CHANCERY_CONTEXT_TOKENS` { $loaded }.
doctor-window-reloaded = Модель была загружена с окном { $loaded }, а не { $wanted }, и её пришлось перезагрузить.
doctor-fix-reloaded = Если этой моделью пользуется другая программа, задайте и ей окно { $wanted }, иначе они будут перезагружать модель по очереди.

## Embeddings

doctor-embeddings = Модель { $name } работает.
doctor-embeddings-off = Выключен: поиск идёт только по словам — и в документах, и в памяти.
doctor-embeddings-absent = Модель { $name } ещё не скачана, поэтому поиск идёт только по словам — и в документах, и в памяти.
doctor-fix-embeddings-absent = Бот скачает её, когда она впервые понадобится. С `CHANCERY_EMBEDDINGS=off` она не нужна.
doctor-fix-embeddings = Исправьте `CHANCERY_EMBEDDINGS` или укажите `off`. Повреждённая модель скачается заново, если удалить её папку.
