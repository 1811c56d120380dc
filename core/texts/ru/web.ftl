command-web = Открыть веб-страницу: граф беседы и документ
command-web-logout = Выйти с веб-страницы на всех устройствах
web-usage = `/web` даёт ссылку на страницу. `/web logout` завершает ваши сеансы на всех устройствах.
web-link = Ваша ссылка на страницу этого чата:
web-link-of-group = Ваша ссылка на страницу группы, в которой вы её запросили:
web-link-terms = Она сработает один раз и действует { $minutes } мин. Не передавайте её: открывший будет действовать от вашего имени.
web-link-local = Она открывается только на компьютере, где запущен бот. Для других устройств владельцу нужно задать `CHANCERY_WEB_URL`.
web-link-sent = Ссылка отправлена вам в личные сообщения. Если она не пришла, сначала напишите мне лично, а затем повторите `/web` здесь.
web-already-here = Вы уже на странице. Чтобы получить новую ссылку, отправьте `/web` в самом чате.
web-anonymous = Ссылка выдаётся одному человеку, а вы пишете от имени группы. Отправьте `/web` от своего имени.
web-signed-out = Ваши сеансы на веб-странице завершены на всех устройствах.
web-done-on-page = **{ $name }**, с веб-страницы: { $words }
web-not-served = { $trouble ->
        [off] Веб-страница отключена. Чтобы включить её, владельцу нужно убрать `CHANCERY_WEB_LISTEN=off`.
        [unbuilt] В этой установке нет веб-страницы: для сборки нужен Node.js, а его не было или сборка не удалась. Владельцу нужно установить Node.js 22.12 или новее вместе с npm, а затем выполнить `make page` в папке проекта или заново установить Chancery.
        [taken] Веб-страница не может занять адрес { $address }: { $cause }. Владельцу нужно освободить его или задать другой в `CHANCERY_WEB_LISTEN`.
       *[silent] Процесс, который обслуживает веб-страницу, не отвечает. Попробуйте через минуту.
    }

## The page's own texts. They are built into it, and shown without Markdown.

web-page-opening = Открываю…
web-page-offline = Нет связи с ботом. Пробую снова…
web-page-no-link = Эта страница открывается по личной ссылке.
web-page-bad-link = Эта ссылка уже использована или устарела.
web-page-ended = Ваш сеанс закончился.
web-page-signed-out = Вы вышли.
web-page-how-to-enter = Отправьте боту /web, чтобы получить новую ссылку. В Slack — /chancery web.
web-page-failed = Запрос не дошёл до бота. Попробуйте ещё раз.
web-page-file-too-large = Файл больше 20 МБ.
web-page-text-too-long = В сообщении больше 200 000 знаков. Приложите его файлом.
web-page-views = Разделы
web-page-conversations = Беседы
web-page-graph = Граф
web-page-chat = Чат
web-page-document = Документ
web-page-in-group = { $name }, в группе
web-page-signed-in-until = Сеанс действует до { $time }
web-page-other-language = English
web-page-theme = Светлая или тёмная тема
web-page-sign-out = Выйти
web-page-close = Закрыть
web-page-working = Работаю…
web-page-search = Поиск
web-page-new-conversation = Новая беседа
web-page-no-conversations = Здесь появятся ваши беседы.
web-page-none-found = Бесед с такими словами нет.
web-page-show-more = Показать ещё
web-page-title = Название
web-page-rename = Переименовать
web-page-current = Чат продолжается отсюда
web-page-in-thread = в обсуждении
web-page-messages = { $count ->
        [one] { $count } сообщение
        [few] { $count } сообщения
       *[many] { $count } сообщений
    }
web-page-you = Вы
web-page-people = Человек
web-page-model = Модель
web-page-graph-empty = Здесь появятся сообщения и ветки беседы.
web-page-graph-keys = Граф сообщений. Между сообщениями можно переходить стрелками.
web-page-zoom-in = Приблизить
web-page-zoom-out = Отдалить
web-page-to-chosen = К выбранному сообщению
web-page-read-branch = Читать эту ветку
web-page-chat-empty = Задайте вопрос, приложите документ или введите /, чтобы увидеть команды.
web-page-show-earlier = Показать предыдущие ({ $count })
web-page-edit = Изменить в новой ветке
web-page-retry = Другой ответ
web-page-previous-branch = Предыдущая ветка
web-page-next-branch = Следующая ветка
web-page-will-start = Здесь беседа начнётся заново.
web-page-will-branch = Отсюда начнётся новая ветка.
web-page-will-go-on = Чат продолжится с этой ветки.
web-page-back-to-latest = К текущей
web-page-group-note = Беседа общая для группы; о сделанных здесь изменениях ей сообщается.
web-page-write = Сообщение или /команда
web-page-commands = Команды
web-page-attach = Приложить файл
web-page-remove-file = Убрать файл
web-page-send = Отправить
web-page-stop = Остановить
web-page-no-documents = В этом чате пока нет документов. Приложите файл в чате или начните с образца.
web-page-open-sample = Открыть образец
web-page-to-chat = Перейти в чат
web-page-document-parts = Разделы документа
web-page-outline = Статьи
web-page-text = Текст
web-page-changes = Правки
web-page-comments = Комментарии
web-page-history = История
web-page-version = Версия { $number }
web-page-in-force = Действует
web-page-back = Назад
web-page-dead-reference = В документе нет такого раздела.
web-page-redraft = Запросить новую редакцию
web-page-comment-on-this = Комментировать
web-page-changes-here = Правок на рассмотрении: { $count }
web-page-comments-here = Открытых комментариев: { $count }
web-page-no-changes = Правок на рассмотрении нет. Черновики и правки ждут здесь, пока их не примут или не отклонят.
web-page-show-in-text = К тексту
web-page-accept = Принять
web-page-discard = Отклонить
web-page-no-comments = Открытых комментариев нет. Чтобы прокомментировать пункт, выберите его в тексте.
web-page-comment-on = Комментарий: { $place }
web-page-comment-on-whole = Комментарий ко всему документу
web-page-add-comment = Добавить
web-page-reply = Ответить
web-page-resolve = Закрыть
web-page-reopen = Открыть снова
web-page-show-resolved = Показать закрытые ({ $count })
web-page-hide-resolved = Скрыть закрытые
web-page-show-changes = Показать изменения
web-page-hide-changes = Скрыть изменения
web-page-restore = Вернуть эту версию
