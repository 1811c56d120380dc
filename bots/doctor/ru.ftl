doctor-checking = Проверяю. Если модели нужно загрузиться в память, это займёт до { $seconds } с.
doctor-fine = норма
doctor-warning = внимание
doctor-failure = ОШИБКА
doctor-fix = Что делать: { $fix }
doctor-total = Ошибок: { $failures }. Предупреждений: { $warnings }.
doctor-check-settings = Настройки
doctor-check-folder = Папка данных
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
doctor-fix-default = Задайте значение в переменных окружения или в `.env`.
doctor-setting-unknown = Настройки { $name } не существует, она ни на что не влияет.
doctor-fix-rename = Если имелась в виду { $name }, исправьте имя.
doctor-no-messenger = Ни один мессенджер не настроен, поэтому работает только чат в терминале.
doctor-fix-setup = Запустите `chancery setup`.
doctor-folder = Папка { $path } доступна для записи.
doctor-folder-new = Папка { $path } будет создана при первом запуске.
doctor-not-writable = Этот пользователь не может писать в { $path }.
doctor-fix-rights = Папка { $path } и её файлы должны принадлежать пользователю, который запускает Chancery. Исправьте права или выберите другое место.
doctor-open-to-others = Доступ к { $path } есть у других пользователей этой машины.
doctor-fix-mode = chmod { $mode } { $path }
doctor-room = На диске свободно { $free }.
doctor-fix-room = Освободите место или перенесите `CHANCERY_HOME` на диск побольше. Когда диск полон, бот не принимает сообщения.

## Embeddings

doctor-embeddings = Модель { $name } работает.
doctor-embeddings-off = Выключен: поиск идёт только по словам — и в документах, и в памяти.
doctor-embeddings-absent = Модель { $name } ещё не скачана, поэтому поиск идёт только по словам — и в документах, и в памяти.
doctor-fix-embeddings-absent = Бот скачает её, когда она впервые понадобится. С `CHANCERY_EMBEDDINGS=off` она не нужна.
doctor-fix-embeddings = Исправьте `CHANCERY_EMBEDDINGS` или укажите `off`. Повреждённая модель скачается заново, если удалить её папку.

doctor-git = Установлен git { $version }.
doctor-no-git = Git не установлен или старее версии 2.31.
doctor-fix-git = Установите новый: `apt install git`.
doctor-sandbox = Песочница работает: { $name }.
doctor-no-sandbox = Нет работающей песочницы, поэтому `/code` ответит отказом. { $cause }
doctor-fix-sandbox = Установите bubblewrap (`apt install bubblewrap`) и разрешите ему пользовательские пространства имён либо скачайте образ Docker и укажите его в `CHANCERY_SANDBOX_IMAGE`. См. docs/code-setup.md.
doctor-sandbox-root = Chancery работает от имени root, а число его процессов ядро не ограничивает.
doctor-fix-sandbox-root = Запускайте от имени обычного пользователя.
doctor-sandbox-read = Путь `{ $path }` не существует.
doctor-fix-sandbox-read = Исправьте `CHANCERY_SANDBOX_READ`.
doctor-repository = «{ $name }» открывается, изменения пойдут в ветку `{ $branch }`.
doctor-fix-repository = Устраните причину или исправьте `CHANCERY_REPOS`. См. docs/code-setup.md.
doctor-no-operators = Изменение собственного кода включено, но никому не разрешено.
doctor-fix-operators = Перечислите операторов в `CHANCERY_OPERATORS`.
doctor-no-checkout = Chancery работает не из git-репозитория, поэтому менять можно только плагины.
doctor-fix-checkout = Чтобы менять остальное, клонируйте репозиторий и запускайте через `make run`.

web-doctor-unbuilt = Веб-страница настроена, но не собрана.
web-doctor-fix-unbuilt = Установите Node.js 22.12 или новее вместе с npm, затем выполните `make page` в папке проекта или заново установите Chancery.
web-doctor-plain = Веб-страница доступна по адресу { $url } без шифрования.
web-doctor-fix-plain = Поставьте перед ней прокси с HTTPS и укажите его адрес в `CHANCERY_WEB_URL`.

doctor-plugins = Загружены: { $names }.
doctor-fix-plugin = Исправьте его настройки или код либо удалите его. См. docs/plugins.md.
