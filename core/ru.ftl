welcome =
    Я составляю и веду большие документы: законы, положения, договоры.
    Начните документ командой `/doc new`, загрузите файл командой `/import` или откройте образец. Список команд — `/help`; на остальные сообщения я просто отвечу.
list-item = • { $text }
text-only = Я понимаю текст, документы, изображения и голосовые сообщения, а это прочитать не могу.
command-unknown = Такой команды нет. Список команд: `/help`
owners-only = Это может сделать только владелец.
request-kept = Запрос сохранён, повторить его: `/retry`
request-kept-automatic = Запрос сохранён: выполню его, как только модель ответит. Повторить сейчас — `/retry`, отменить — `/stop`
still-waiting = Жду ответа модели, прошло { $seconds } с. Отменить: `/stop`
stopped = Остановлено.
answer-stopped = _(ответ прерван)_
answer-cut-off = _(Ответ достиг предельной длины.)_
pair-done = Доступ открыт: { $name } ({ $key }).

button-retry = Повторить
button-en = English
button-ru = Русский

agent-round = { $doing } _Круг { $round }, всего не больше { $most }._
objection = **{ $number }.** **{ $severity ->
        [critical] Критично
        [minor] Несущественно
       *[major] Существенно
    }.** { $problem }
objection-quote = _«{ $quote }»_
objection-answer = → { $verdict ->
        [fixed] Исправлено: { $reason }
        [disagree] Юрист не согласен: { $reason }
       *[unanswered] Остаётся открытым: Юрист ничего не изменил.
    }

still-doing = { $doing } Прошло { $seconds } с. Отменить: `/stop`
media-too-large = Файл { $name } больше { $limit } МБ.
media-not-fetched = Не удалось получить { $name }: { $cause }.

in-queue = Место в очереди к модели: { $place }. Отменить: `/stop`

edit-not-run = По исправленному сообщению я ничего не меняю: оно могло быть уже выполнено. Отправьте его заново.

digest-bad-cron = «{ $cron }» — неверное выражение cron, или оно никогда не сработает.

button-continue = Продолжить
