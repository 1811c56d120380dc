# Описания инструментов и источников встроенных коннекторов.
about-web-search = Поиск в интернете: заголовки, адреса и выдержки.
about-web-read = Прочитать веб-страницу, PDF или DOCX по адресу.
about-rss-read = Последние записи ленты.
about-rss-source = Лента { $name }
about-webhooks-source = Вебхук { $name }
about-host-metrics = Процессор, память, диски и самые крупные процессы этой машины.
about-host-health = Заполненные диски, нехватка памяти и перегрузка этой машины
about-host-list = Показать папку на этой машине, а без пути — разрешённые папки.
about-host-read = Прочитать текстовый файл, PDF или DOCX.
about-host-search = Найти в текстовых файлах строки с заданной фразой.
about-host-write = Создать или заменить текстовый файл.
about-host-run = Выполнить команду оболочки в песочнице с разрешёнными папками и без сети.
about-calendar-agenda = События календаря с сегодняшнего или заданного дня, можно с отбором по словам.
about-calendar-source = Ближайшие события календаря { $name }
about-email-search = Последние письма, можно с отбором по словам или отправителю.
about-email-read = Прочитать письмо по его номеру из email.search.
about-email-inbox = Непрочитанные письма
about-email-send = Отправить письмо или ответ на письмо.
about-github-list = Задачи и пул-реквесты репозитория, можно с отбором по словам.
about-github-read = Прочитать задачу или пул-реквест с комментариями.
about-github-source = Задачи и пул-реквесты { $name }
about-github-comment = Оставить комментарий к задаче или пул-реквесту.
about-github-open-issue = Создать задачу.
about-github-open-pull = Открыть пул-реквест из отправленной ветки `head` в `base`.

# Их сообщения.
host-disk = Диск { $path }: занято { $percent }%, свободно { $free }
host-memory = Память: занято { $percent }%, доступно { $free }
host-load = Нагрузка за 1, 5 и 15 минут: { $figures }; ядер: { $cores }
host-size = { $unit ->
    [GB] { $count } ГБ
   *[MB] { $count } МБ
}
calendar-span = { $first } — { $last }
calendar-all-day = { $days }, весь день:
calendar-tentative = не подтверждено
calendar-unknown-zone = часовой пояс { $zone } неизвестен, время может быть неверным
