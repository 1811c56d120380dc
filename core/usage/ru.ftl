command-usage = Показать расход моделей: токены, время, деньги
usage-of-all = **Расход моделей во всех чатах**, { $days } ({ $zone })
usage-of-chat = **Расход моделей в этом чате**, { $days } ({ $zone })
usage-nothing = За это время обращений к моделям не было.
usage-periods = Укажите период: `/usage сегодня`, `/usage неделя` или `/usage месяц`. Подойдут также `вчера`, `год`, число дней (`90д`), месяц (`2027-01`) или день (`2027-01-31`).
usage-in-private = Чтобы увидеть все чаты, отправьте мне `/usage` в личном чате.
usage-total = Всего: { $figures }
usage-by-agent = По агентам
usage-by-model = По моделям
usage-by-chat = По чатам
usage-line = • { $name }: { $figures }
usage-figures = { $calls ->
        [one] { $calls } вызов
        [few] { $calls } вызова
       *[other] { $calls } вызовов
    } · токенов на входе { $about }{ $read }, на выходе { $about }{ $written } · { $time } · { $cost }
usage-seconds = { $seconds } с
usage-minutes = { $minutes } мин { $seconds } с
usage-hours = { $hours } ч { $minutes } мин
usage-amount = { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 6) }
usage-cost = стоимость { $amount }
usage-cost-at-least = стоимость { $amount }, часть без цены
usage-cost-unknown = цена не задана
usage-cost-none = без затрат
usage-unfinished = Вызовов с ошибкой: { $failed }, прерванных: { $cancelled }. Их время учтено.
usage-estimated = Знак ≈ означает оценку: модель не сообщила число токенов для { $calls ->
        [one] { $calls } вызова
       *[other] { $calls } вызовов
    }.
usage-unpriced = Без цены не значит бесплатно: в `CHANCERY_PRICES` не указана цена для { $models }.
usage-agent = { $agent ->
        [talk] Разговор
        [coordinator] Координатор
        [planner] Планировщик
        [lawyer] Юрист
        [expert] Эксперт
        [architect] Архитектор
        [coder] Программист
        [reviewer] Рецензент кода
        [summary] Сводки и память
        [delegate] Фоновые агенты
        [heartbeat] Дежурство
        [vision] Изображения
       *[other] { $agent }
    }
usage-chat-private = { $name } ({ $platform }, личный чат)
usage-chat-group = { $title } ({ $platform })
usage-chat-untitled = Группа, где пишут { $people } ({ $platform }, { $id })
usage-chat-terminal = Терминал
usage-chat-none = Стёртые чаты и работа вне чатов
