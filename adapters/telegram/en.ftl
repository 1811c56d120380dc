telegram-setup-about = To make a bot and get its token, send /newbot to @BotFather.
telegram-setup-token = Bot token

telegram-token-accepted = Telegram accepts the token of { $name }.
telegram-token-refused = Telegram does not accept the bot token.
telegram-token-refused-fix = Send `/token` to @BotFather and put the whole token in `TELEGRAM_BOT_TOKEN`.
telegram-unreachable = Telegram cannot be reached: { $cause }
telegram-unreachable-fix = Check the network, and `HTTPS_PROXY` and `CHANCERY_TELEGRAM_API_URL` if they are set.
telegram-no-groups = The Telegram bot cannot be added to groups.
telegram-no-groups-fix = To use it in groups, send `/setjoingroups` to @BotFather and choose Enable.
telegram-privacy-off = The Telegram bot can join groups and sees mentions and files there.
telegram-privacy-on = Telegram's privacy mode is on: in groups the bot can count only on commands and replies, not on mentions, files or the rest of a long paste.
telegram-privacy-on-fix = Make the bot an admin of the group. Or send `/setprivacy` to @BotFather, choose Disable, and add the bot to the group again.
telegram-polling = Telegram messages are fetched by long polling.
telegram-webhook-unwanted = Telegram posts this bot's messages to a webhook at { $host }, but Chancery is set to poll.
telegram-webhook-unwanted-fix = `chancery run` removes that webhook. If another program needs it, create a separate bot for Chancery.
telegram-webhook-unfit = Telegram will not accept the webhook's address.
telegram-webhook-unfit-fix = `CHANCERY_TELEGRAM_WEBHOOK_URL` must start with `https://` and use port 443, 80, 88 or 8443.
telegram-webhook-unset = The Telegram webhook is not registered yet.
telegram-webhook-unset-fix = `chancery run` registers it. If Chancery is already running, its log says why that failed.
telegram-webhook-other = The Telegram webhook is registered at another address, on { $host }.
telegram-webhook-other-fix = `chancery run` replaces it. If another program needs it, create a separate bot for Chancery.
telegram-webhook-set = Telegram posts messages to the webhook at { $host }.
telegram-webhook-recovered = Telegram posts messages to the webhook at { $host }, and none are waiting. The last error was: { $cause }
telegram-webhook-failing = Telegram cannot deliver to the webhook at { $host }: { $cause }
telegram-webhook-failing-fix = Check that Chancery is running, that the certificate is valid, and that the proxy passes the same path on to `CHANCERY_LISTEN`.
telegram-backlog = Telegram is holding { $count ->
        [one] one update
       *[other] { $count } updates
    } for the bot.
telegram-backlog-fix = Start `chancery run`, or read its log if it is running. Telegram keeps messages for 24 hours.
