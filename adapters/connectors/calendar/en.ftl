calendar-place = The calendar { $name } needs an http, https or webcal address, or the path of a file.
calendar-failed = The calendar { $name } was not read. { $cause }
calendar-file = Its file cannot be opened: { $cause }.
calendar-denied = Its server answered with HTTP { $status }: the address or the password in `CHANCERY_CALENDAR_URLS` is wrong or has been withdrawn.
calendar-unreadable = It is damaged, or not in the iCalendar format. It needs the `.ics` address, not that of a web page.
calendar-heavy = It is too large or too intricate to work out.
calendar-unread = Left out of the calendar { $name }, since their dates cannot be worked out: { $titles }.
calendar-day = “{ $text }” is not a date. Write it as { $today }.

about-calendar-agenda = List calendar events from today or from a day, optionally those with some words.
about-calendar-source = Events that start soon in the calendar { $name }
calendar-span = { $first } to { $last }
calendar-all-day = { $days } all day
calendar-tentative = tentative
calendar-unknown-zone = time zone { $zone } unknown, so the time may be wrong
