command-code = Поручить команде программистов изменить репозиторий
command-code-merge = Влить показанное изменение
command-code-revise = Вернуть изменение на доработку
command-code-reject = Отклонить изменение и удалить его ветку
command-code-continue = Продолжить остановленную работу над кодом
command-code-show = Показать изменения, тесты и замечания
command-code-list = Показать работы над кодом
command-code-stats = Показать расходы на код и слабые места
button-code-merge = Влить
button-code-revise = Доработать
button-code-reject = Отклонить
button-code-show = Показать

code-usage-help = Напишите, что изменить: `/code ЗАДАЧА` или `/code РЕПОЗИТОРИЙ: ЗАДАЧА`. Репозитории: { $names }. Список работ — `/code list`.
code-no-repositories = Ни один репозиторий не подключён. Владелец добавляет их настройкой `CHANCERY_REPOS=имя=путь`.
code-no-such-repository = Репозитория «{ $name }» нет. Есть: { $names }.
code-repository-gone = Репозиторий «{ $name }» больше не подключён.
code-repository-busy = Репозиторий занят: { $cause }
code-no-task = Опишите словами, что нужно изменить.
code-unclear = Вы имели в виду `/code { $action }`? Работу указывают так: G1. Новую задачу опишите чуть подробнее.
code-task-long = Текст слишком длинный: модели не останется места для кода. Уложитесь в { $most } знаков или разделите задачу.
code-too-many = У вас уже { $most } незакрытых работ. Сначала влейте или отклоните одну из них: `/code list`.
code-which = Для какого репозитория работа **{ $label }**: { $names }? Напишите `/code continue { $label } РЕПОЗИТОРИЙ`.
code-which-run = Открыто несколько работ: { $labels }. Укажите одну.
code-no-such-run = В этом чате нет работы { $label }. Список — `/code list`.
code-none = Работ над кодом здесь ещё не было. Начать: `/code ЗАДАЧА`.
code-none-open = В этом чате нет незакрытых работ над кодом.
code-operators-only = Менять саму Chancery может только оператор.
code-owners-merge = Влить изменение может только владелец. Он может открыть его в личном чате: `/code show { $label }`.
code-not-yours = Решение по этой работе принимает её автор ({ $name }) или владелец.
code-busy = Работа { $label } ещё идёт (задание { $job }). Дождитесь результата.
code-closed = Работа { $label } уже { $verdict ->
        [merged] влита
        [undone] отменена откатом
       *[rejected] отклонена
    }.
code-waits = Работа { $label } ждёт решения.
code-unmergeable = Работу { $label } влить нельзя: изменение должно быть полным, а тесты — пройденными. Доработайте или отклоните её.
code-not-shown = Сейчас решения ждёт другая версия { $label }, или здесь её не показывали. Сначала посмотрите её.
code-revise-how = Напишите, что изменить: `/code revise { $label } ЗАМЕЧАНИЯ`.
code-attempts-spent = Попытки изменить саму Chancery в работе { $label } исчерпаны (их { $most }), дорабатывать её больше нельзя.

code-started = Команда взялась за работу **{ $label }** в репозитории { $name }. Без решения человека ничего не будет влито. Можно продолжать переписку.
code-will-merge = Вливаю { $label } в { $name }…
code-will-revise = Работа { $label } ({ $name }) возвращена на доработку.
code-will-reject = Отклоняю { $label }…
code-designing = _Архитектор пишет спецификацию…_
code-writing-tests = _Программист пишет тесты…_
code-writing = _Программист пишет код…_
code-mending = _Программист отвечает на замечания…_
code-testing = _Идут тесты…_
code-reviewing = _Рецензент читает изменения…_
code-combining = _Ветки объединяются…_
code-merging = _Изменение вливается…_

code-approved = Работа **{ $label }** ({ $name }) **одобрена** и ждёт вашего решения.
code-escalated = Работа **{ $label }** ({ $name }) **не одобрена**: нужен человек.
code-stopped = Работа **{ $label }** остановлена, сделанное сохранено. Продолжить — `/code continue { $label }`, отклонить — `/code reject { $label }`.
code-merged = Работа **{ $label }** влита в ветку { $target } репозитория { $name }, коммит { $commit }.
code-handed-over = Работа **{ $label }** принята. Изменение останется, только если Chancery успешно перезапустится с ним.
code-rejected = Работа **{ $label }** отклонена. Ничего не влито, её ветка удалена.
code-rounds-spent = После { $most } кругов остались серьёзные замечания.
code-spent = Исчерпан лимит { $what ->
        [tokens] токенов
        [money] расходов
       *[time] времени
    }.
code-disputed = Программист не согласен с замечаниями и ничего не изменил.
code-spec-incomplete = В спецификации Архитектора нет обязательных частей ({ $parts }), поэтому код не писали.
code-left-out = Работу над { $files } не удалось объединить с остальным.
code-flagged = Прежние тесты удалены или ослаблены.
code-flagged-self = Прежние тесты удалены или ослаблены, а при изменении самой Chancery это запрещено.
code-not-green = Изменение в целом не проходит тесты.
code-note-untested = Ни один тест не добавлен и не изменён.
code-note-dropped = Тесты, которые раньше падали, больше не запускаются: { $names }.
code-note-eased = ⚠️ Программист изменил тесты, которые сам написал раньше. { $flags }
code-note-earlier = Дальнейшие правки сломали тесты, поэтому показана последняя версия, которая их прошла.
code-note-moved = Пока не влито: ветка { $target } ушла вперёд. Ниже — изменение поверх новых коммитов.

code-goal = **Цель:** { $goal }
code-acceptance = **Критерии приёмки:**
code-api = **API:**
code-cases = **Тестовые случаи:**
code-flags = ⚠️ **Удалённые или ослабленные тесты:**
code-findings = **Открытые замечания:**
code-answered = **Прежние замечания:**
code-answer = → { $verdict ->
        [fixed] Исправлено: { $reason }
        [disagree] Программист не согласен: { $reason }
       *[unanswered] Программист на это не ответил.
    }
code-tests = **Тесты:** { $outcome ->
        [GREEN] пройдены.
        [NO_TESTS] ни один не запустился.
        [OVER_LIMIT] прерваны: превышен лимит времени, памяти или вывода.
       *[RED] не пройдены.
    }
code-test-counts = Успешных: { $passed }, упавших: { $failed }, пропущенных: { $skipped }.
code-diff = { $count ->
        [0] Ни один файл не изменён.
       *[other] **Изменения:** { $paths }
    }
code-decide = Влить в { $target } — `/code merge { $label }`, вернуть на доработку — `/code revise { $label } ЗАМЕЧАНИЯ`, отклонить — `/code reject { $label }`.
code-decide-red = В таком виде влить в { $target } нельзя. Вернуть на доработку — `/code revise { $label } ЗАМЕЧАНИЯ`, отклонить — `/code reject { $label }`.
code-record = Кругов: { $rounds }. Время: { $seconds } с. Стоимость: { $cost }.
code-usage = { $agent ->
        [architect] Архитектор
        [reviewer] Рецензент
       *[coder] Программист
    }: токенов — { $tokens }, вызовов — { $calls }.
code-line = **{ $label }** ({ $name }) { $task } — { $state ->
        [working] в работе
        [stopped] остановлена
        [approved] одобрена, ждёт решения
        [escalated] не одобрена, нужен человек
        [merged] влита
        [undone] отменена откатом
       *[rejected] отклонена
    }

code-fault-tests = { $outcome ->
        [NO_TESTS] Не запустился ни один тест. Нужны тесты для случаев из спецификации.
        [OVER_LIMIT] Тесты превысили лимит времени, памяти или вывода. Возможно, в коде бесконечный цикл.
       *[RED] Тесты падают: { $names }
    }
code-fault-conflict = Конфликт слияния в { $paths }. Нужно сохранить работу обеих сторон и убрать метки конфликта.
code-fault-edit = Правку не удалось внести: { $problem }
code-fault-empty = Код не изменён.
code-flag-removed = { $path }: удалён { $name }.
code-flag-weakened = { $path }: проверка в { $name } удалена, изменена или больше не выполняется.
code-flag-file = Файл { $path } удалён.
code-flag-checks = { $path }: проверки удалены или изменены.
code-flag-data = { $path }: изменены данные, на которые опираются тесты.
code-flag-skip = { $path }: тест пропускается или помечен как заведомо падающий.
code-flag-settings = { $path } меняет порядок запуска тестов.
code-flag-not-run = Эти тесты раньше запускались, а теперь нет: { $names }.

code-stats = **Работ над кодом: { $runs }.** Влито: { $merged }, отклонено или отменено: { $rejected }, открыто: { $open }.
code-stats-total = Всего: стоимость — { $cost }, токенов — { $tokens }, времени — { $seconds } с.
code-stats-success = Цена успеха (одного влитого изменения): { $cost }, токенов — { $tokens }, времени — { $seconds } с.
code-stats-no-success = Цена успеха: пока ничего не влито.
code-stats-escalated = Передано человеку без одобрения: { $count } из { $of } ({ $share }%). Кругов на работу: { $rounds }.
code-stats-repeated = Замечаний, повторённых с прошлого круга: { $count } из { $of }.
code-stats-source = • { $count } — { $source ->
        [spec] к спецификации (Архитектор)
        [tests] к тестам (Программист)
        [review] к рецензии (Рецензент повторяет то, что Программист оспорил)
       *[code] к коду (Программист)
    }
