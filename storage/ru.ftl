## The database

doctor-database = База данных { $place } открывается, её схема ({ $revision }) актуальна.
doctor-database-new = База данных { $place } будет подготовлена при первом запуске.
doctor-database-unreadable = Не удаётся прочитать базу данных: { $cause }
doctor-fix-database = Проверьте `CHANCERY_DATABASE_URL` и работает ли сервер. Для PostgreSQL нужно дополнение `postgres`: см. docs/installing.md.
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

data-none = В { $place } нет данных Chancery. Проверьте CHANCERY_HOME и CHANCERY_DATABASE_URL.
data-in-the-way = { $path } уже существует и оставлен без изменений. Укажите другой файл.
backup-failed = Резервная копия не создана, потому что база данных не читается: { $cause }
restore-unread = Не удалось прочитать { $path }: { $cause }. Ничего не изменено.
restore-foreign = Файл { $path } создан не командой `chancery backup`. Ничего не изменено.
restore-newer = Файл { $path } создан более новой версией Chancery. Обновите программу. Ничего не изменено.
restore-damaged = Файл { $path } повреждён: { $cause }. Ничего не изменено.
restore-cut = его конец отсутствует или не читается
restore-part = не читается { $part }
restore-rows = записей в { $part } должно быть { $expected }, а найдено { $found }
restore-tables = его таблицы не соответствуют схеме { $revision }
restore-unfit = база данных не принимает его записи для таблицы { $table }
restore-failed = Восстановить копию не удалось, ничего не изменено: { $cause }

## What `chancery doctor` says of pgvector

doctor-pgvector = Поиск использует pgvector: векторы сравнивает база данных.
doctor-pgvector-ready = Расширение pgvector доступно и включится при первом поиске.
doctor-pgvector-absent = На сервере нет pgvector версии 0.5 или новее, поэтому каждый процесс держит нужные для поиска векторы в памяти. На результаты это не влияет.
doctor-fix-pgvector-absent = Установите pgvector на сервер и перезапустите Chancery.
doctor-pgvector-off = На сервере есть pgvector, но этому пользователю он пока недоступен, поэтому каждый процесс держит нужные для поиска векторы в памяти. На результаты это не влияет.
doctor-fix-pgvector-off = Выполните в этой базе `CREATE EXTENSION vector` от имени суперпользователя и перезапустите Chancery.
doctor-fix-pgvector-hidden = Добавьте схему с расширением `vector` в `search_path` этого пользователя и перезапустите Chancery.

console-database-newer = База данных создана более новой версией Chancery. Обновите программу.

restore-in-use = С этой базой работает `chancery run` или `chancery worker`. Сначала остановите их все.
