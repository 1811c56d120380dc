calendar-place = Для календаря { $name } нужен адрес http, https или webcal либо путь к файлу.
calendar-failed = Не удалось прочитать календарь { $name }. { $cause }
calendar-file = Его файл не открывается: { $cause }.
calendar-denied = Сервер ответил ошибкой HTTP { $status }: адрес или пароль в `CHANCERY_CALENDAR_URLS` неверен или отозван.
calendar-unreadable = Он повреждён или записан не в формате iCalendar. Нужен адрес файла `.ics`, а не веб-страницы.
calendar-heavy = Он слишком велик или слишком сложен.
calendar-unread = В календаре { $name } пропущены события, даты которых не удалось вычислить: { $titles }.
calendar-day = «{ $text }» — не дата. Напишите её в виде { $today }.

about-calendar-agenda = События календаря с сегодняшнего или заданного дня, можно с отбором по словам.
about-calendar-source = Ближайшие события календаря { $name }
calendar-span = { $first } — { $last }
calendar-all-day = { $days }, весь день:
calendar-tentative = не подтверждено
calendar-unknown-zone = часовой пояс { $zone } неизвестен, время может быть неверным
