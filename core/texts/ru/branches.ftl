message-unknown = Такого сообщения в этом разговоре нет, поэтому вопрос не задан. Выберите другое и отправьте свои слова ещё раз.
answer-to-reply = _(Разговор продолжен с ответа, который вы выбрали.)_ `/branches`
answer-again = _(Другой ответ на «{ $words }».)_ `/branches`
retry-unknown = В этом разговоре нет ответа с таким номером. Чтобы получить последний ответ заново, отправьте `/retry` без номера.
retry-not-yours = Запросить другой ответ может только автор вопроса. Чтобы продолжить с этого места, ответьте на сообщение.
retry-not-answer = Это сообщение — не ответ из разговора, повторить его нельзя. Переделать предложение можно командой `/revise`.
retry-failed = Разговор остался как был.

branches-hint = Новую ветку начинают исправленное сообщение, ответ на старую реплику, кнопка «Повторить» и `/new`. Вернуться к ветке: `/branches НОМЕР`
left-unanswered = { $count ->
        [1] Запрос «{ $words }» ещё ждал ответа и теперь отменён. Если он нужен здесь, отправьте его снова.
       *[other] Отменены запросы, которые ещё ждали ответа ({ $count }), начиная с «{ $words }». Нужные здесь отправьте снова.
    }
branches-earlier = Более ранних веток: { $count }. Они тоже открываются по номеру.
picture-person = Человек
picture-model = Модель
picture-current = текущая
picture-gap = ещё { $count } { $count ->
        [one] сообщение
        [few] сообщения
       *[other] сообщений
    }
picture-hidden = Не показано ранних веток: { $count }

chats-title = **Разговоры**
chats-found = **Разговоры по запросу «{ $words }»**
chats-line = { $number }. { $title } — { $count } { $count ->
        [one] сообщение
        [few] сообщения
       *[other] сообщений
    }, { $when }{ $state ->
        [current] {" "}— **текущий**
        [thread] , в отдельной теме
        [chat] , в основном чате
       *[past] {""}
    }
chats-more = Более ранние: `/chats page { $page } { $words }`
chats-how = Вернуться к разговору — `/chats open НОМЕР`, найти — `/chats find СЛОВА`, переименовать — `/chats rename НОМЕР НАЗВАНИЕ`
chats-not-found = По запросу «{ $words }» разговоров не найдено.
chats-no-page = В списке нет такой страницы.
chats-find-usage = Укажите, что искать: `/chats find СЛОВА`
chats-unknown = Разговора с таким номером нет.
chats-rename-usage = Укажите номер разговора и новое название: `/chats rename НОМЕР НАЗВАНИЕ`
chats-name-too-long = Название должно быть не длиннее { $limit } знаков.
chats-renamed = Разговор { $number } теперь называется «{ $title }».
chats-opened =
    Открыт разговор { $number }, «{ $title }». Последнее сообщение в нём:
    { $last }
chats-opened-elsewhere = Разговор «{ $title }» продолжается там, где он шёл: в своей теме или в основном чате. Я написал туда.
button-chats = Разговоры
button-newer = ‹ Новее
button-older = Старее ›

command-chats = Список прошлых разговоров
command-chats-page = Следующая страница этого списка или поиска
command-chats-find = Поиск по прошлым разговорам
command-chats-open = Вернуться к разговору
command-chats-rename = Переименовать разговор
