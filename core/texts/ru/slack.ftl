slack-app-about = Готовит и ведёт длинные документы вместе с вашей командой.
slack-command-about = Подготовка, проверка и выгрузка документов
slack-name-unfit = Название приложения Slack должно содержать от 1 до { $limit } символов.
slack-url-unfit = Адрес для запросов Slack выглядит так: https://example.org/slack/events
