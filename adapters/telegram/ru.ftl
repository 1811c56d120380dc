telegram-setup-about = Чтобы создать бота и получить токен, отправьте /newbot боту @BotFather.
telegram-setup-token = Токен бота

telegram-token-accepted = Telegram принимает токен бота { $name }.
telegram-token-refused = Telegram не принимает токен бота.
telegram-token-refused-fix = Отправьте `/token` боту @BotFather и впишите токен целиком в `TELEGRAM_BOT_TOKEN`.
telegram-unreachable = Нет связи с Telegram: { $cause }
telegram-unreachable-fix = Проверьте сеть, а также `HTTPS_PROXY` и `CHANCERY_TELEGRAM_API_URL`, если они заданы.
telegram-no-groups = Бота Telegram нельзя добавлять в группы.
telegram-no-groups-fix = Чтобы работать в группах, отправьте `/setjoingroups` боту @BotFather и выберите Enable.
telegram-privacy-off = Бота Telegram можно добавлять в группы, и он видит там упоминания и файлы.
telegram-privacy-on = В Telegram включён режим приватности: в группах до бота надёжно доходят только команды и ответы, но не упоминания, файлы и продолжение длинного текста.
telegram-privacy-on-fix = Сделайте бота администратором группы. Или отправьте `/setprivacy` боту @BotFather, выберите Disable и добавьте бота в группу заново.
telegram-polling = Chancery сам запрашивает сообщения у Telegram (long polling).
telegram-webhook-unwanted = Telegram отправляет сообщения этого бота на вебхук { $host }, а Chancery настроен запрашивать их сам.
telegram-webhook-unwanted-fix = `chancery run` удалит этот вебхук. Если он нужен другой программе, создайте для Chancery отдельного бота.
telegram-webhook-unfit = Telegram не примет такой адрес вебхука.
telegram-webhook-unfit-fix = Адрес в `CHANCERY_TELEGRAM_WEBHOOK_URL` должен начинаться с `https://`, а порт должен быть 443, 80, 88 или 8443.
telegram-webhook-unset = Вебхук Telegram ещё не зарегистрирован.
telegram-webhook-unset-fix = Его регистрирует `chancery run`. Если Chancery уже запущен, причина неудачи указана в журнале.
telegram-webhook-other = Вебхук Telegram зарегистрирован по другому адресу, на { $host }.
telegram-webhook-other-fix = `chancery run` заменит его. Если он нужен другой программе, создайте для Chancery отдельного бота.
telegram-webhook-set = Telegram отправляет сообщения на вебхук { $host }.
telegram-webhook-recovered = Telegram отправляет сообщения на вебхук { $host }, очереди нет. Последняя ошибка: { $cause }
telegram-webhook-failing = Telegram не может доставить сообщения на вебхук { $host }: { $cause }
telegram-webhook-failing-fix = Проверьте, что Chancery запущен, сертификат действителен, а прокси передаёт запросы с тем же путём на `CHANCERY_LISTEN`.
telegram-backlog = В Telegram бота { $count ->
        [one] ждёт { $count } обновление
        [few] ждут { $count } обновления
       *[other] ждут { $count } обновлений
    }.
telegram-backlog-fix = Запустите `chancery run`, а если он уже работает, посмотрите журнал. Telegram хранит сообщения 24 часа.
