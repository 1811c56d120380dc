delegate-role = { $role ->
        [researcher] исследователь
        [archivist] архивариус
        [coder] программист
        [tester] тестировщик
       *[sysadmin] сисадмин
    }
delegate-usage = `/delegate РОЛЬ ЗАДАЧА` поручает задачу агенту: он работает в фоне и в конце присылает отчёт. Переписку и память этого чата агент не видит, поэтому укажите в задаче всё необходимое.
delegate-role-line = • { $role ->
        [researcher] **исследователь** ищет и читает внешние источники
        [archivist] **архивариус** ищет в документах этого чата
        [coder] **программист** читает репозиторий и может запросить изменение
        [tester] **тестировщик** запускает тесты и объясняет сбои
       *[sysadmin] **сисадмин** проверяет сервер
    }{ $ready ->
        [True] {""}
       *[False] {" "}(здесь у него нет инструментов)
    }
delegate-options = Параметры пишутся после роли, например `инструменты=web.search,web.read шаги=5 модель=ollama:ИМЯ`. Список инструментов — `/delegate tools`
delegate-no-such-role = Роли «{ $role }» нет. Напишите `/delegate РОЛЬ ЗАДАЧА`; роли: исследователь, архивариус, программист, тестировщик, сисадмин.
delegate-no-task = После роли напишите, что нужно сделать, например `/delegate архивариус найди все сроки оплаты`
delegate-task-long = Задача слишком длинная, агент не запущен. Предел в знаках: { $most }.
delegate-steps = Число шагов агента — от 1 до { $most }.
delegate-too-many = У вас уже слишком много незавершённых поручений: { $most }. Дождитесь отчёта или остановите одно из них. Список — `/delegate list`
delegate-no-tools = { $role ->
        [researcher] У исследователя пока нет инструментов. Администратор сервера может включить чтение страниц и поиск, ленты или сервер MCP. Нужные настройки покажет `/plugins`
        [archivist] В этом чате нет документов, архивариусу нечего читать. Пришлите файл с подписью `/import`
        [sysadmin] У сисадмина пока нет инструментов. Администратор сервера может задать CHANCERY_HOST_ACCESS.
       *[coder] Нет ни одного репозитория. Администратор сервера может указать его в CHANCERY_REPOS.
    }
delegate-role-for-owners = Инструменты роли «{ $role }» здесь доступны только владельцу.
delegate-tool-for-owners = Инструмент { $tool } доступен только владельцу.
delegate-no-such-tool = Инструмента «{ $tool }» здесь нет. Список — `/delegate tools`
delegate-model-for-owners = Выбрать другую модель может только владелец. Вам доступны: { $names }.
delegate-started = Поручение **{ $label }** принял { $role }; отчёт придёт сюда. Предел шагов: { $steps }. Инструменты: { $tools }.
delegate-queued = Ждёт своей очереди. Агентов впереди: { $ahead }.
delegate-thinks = Выбирает следующий шаг…
delegate-uses = Выполняет { $tool }…
delegate-writes = Пишет отчёт…
delegate-tool-gone = Инструмент { $tool } больше недоступен, поэтому ничего не выполнено.
delegate-tool-broke = Инструмент дал сбой или не ответил вовремя. Подробности — в журнале.
delegate-no-such-file = В репозитории нет текстового файла { $path }.
delegate-code-started = Команда разработчиков начала работу { $label } в { $name } и покажет изменение в этом чате. Пока ничего не влито.

delegate-report = **Отчёт { $label }** ({ $role }): { $task }
delegate-report-so-far = **Промежуточный отчёт { $label }** ({ $role }): { $task }
delegate-changes = { $unsure ->
        [0] { $done ->
            [0] Ничего не отправлено и не изменено.
           *[other] Выполнено разрешённых действий: { $done }. Больше ничего не отправлено и не изменено.
        }
       *[other] Выполнено разрешённых действий: { $done }; с ошибкой или неизвестным исходом: { $unsure }.
    }
delegate-ending = ⚠ { $ending ->
        [steps] Достигнут предел шагов, поэтому работа может быть неполной.
        [budget] Исчерпан лимит обращений к модели, поэтому работа может быть неполной.
        [stuck] Агент повторялся или неверно вызывал инструменты, поэтому работа прекращена досрочно.
        [unanswered] Владелец не принял решение в срок, поэтому работа прекращена досрочно.
        [stopped] Агент остановлен.
       *[failed] Завершить работу не удалось. { $cause }
    }
delegate-no-prose = Вывод не написан. Начало последних результатов:
delegate-quote = • { $tool }: «{ $words }»
delegate-sources = **Источники**
delegate-no-sources = Ни один источник не прочитан.
delegate-source = • { $call }{ $fate ->
        [done] {""}
        [invalid] {" "}— не выполнено: вызов составлен неверно
       *[failed] {" "}— ошибка: { $cause }
    }
delegate-actions = **Действия**
delegate-action = • { $line }
delegate-line = • **{ $label }** ({ $role }): { $task } — { $state ->
        [over] завершено
        [waiting] ждёт решения владельца
       *[working] в работе, шагов: { $done } из { $steps }
    }
delegate-list-hint = Показать отчёт — `/delegate show D1`, действие — `/delegate show X1`
delegate-none = В этом чате ещё не было поручений агентам. Как дать поручение — `/delegate`
delegate-unknown = В этом чате нет поручения { $label }. Список — `/delegate list`
delegate-over = Поручение { $label } уже завершено.
delegate-tool-line = • `{ $tool }`: { $about }{ $effect ->
        [writes] {" "}(с разрешения владельца)
       *[other] {""}
    }
delegate-tools-none = Доступных вам инструментов здесь нет. Что можно включить, покажет `/plugins`

action-title = **Действие { $label }**, `{ $tool }`: { $fate }
action-origin = По поручению { $label } ({ $role }). Инициатор: { $name }. Задача: { $task }
action-by-heartbeat = сам ассистент
action-in-file = **Это только начало.** Полный текст (знаков: { $length }) — в файле { $name }; прочтите его, прежде чем решать.
action-concern = { $concern ->
        [address] Этого адреса нет ни в задаче, ни в результатах поиска, ни среди внутренних ссылок уже открытых сайтов.
        [private] Агент читал закрытые данные, и этот запрос может передать их наружу.
       *[writes] Это действие что-то отправит или изменит.
    }
action-after-reading = Оно предложено после чтения текста, который могли написать посторонние. Проверьте, отвечает ли оно задаче.
action-how = Владелец может разрешить именно это действие, один раз, командой `/approve { $label }` или отклонить его командой `/delegate reject { $label }`. Срок — до { $until }.
action-awaits = Разрешить его может только владелец. Срок — до { $until }.
action-copied = Это действие и задача отправлены владельцам.
action-fate = { $fate ->
        [waiting] ждёт решения владельца
        [approved] разрешено, сейчас будет выполнено
        [started] разрешено, выполняется
        [done] выполнено
        [failed] ошибка
        [rejected] отклонено, не выполнено
        [expired] срок истёк, не выполнено
        [withdrawn] отозвано, не выполнено
       *[unknown] исход неизвестен
    }
action-line = { $label }, { $call } — { $fate }
action-line-cause = { $line }: { $cause }
action-line-decider = { $line } (решение: { $name })
action-decided = Действие { $label }, `{ $tool }`, { $fate ->
        [approved] разрешено ({ $name }). Сообщу о результате.
       *[rejected] отклонено ({ $name }). Агент продолжит без него.
    }
action-outcome = **{ $label }**, `{ $tool }`: { $fate ->
        [done] выполнено. { $result }
        [failed] ошибка. { $result }
        [withdrawn] не выполнено, агент был остановлен раньше.
       *[unknown] исход неизвестен. Действие было прервано и могло как состояться, так и нет. Повторно оно не выполняется, поэтому проверьте результат, прежде чем поручать его снова.
    }
action-closed = Это действие уже не ждёт решения: { $line }.
action-expired = Срок действия { $label } истёк, оно не будет выполнено.
action-unknown = Действия { $label } здесь нет. Все ожидающие действия владелец увидит в личном чате по команде `/delegate list`
action-which = Укажите действие, например `/delegate reject X1`

button-action-approve = Разрешить
button-action-reject = Отклонить
command-delegate = Поручить задачу фоновому агенту
command-delegate-list = Показать поручения агентам и действия, ждущие решения владельца
command-delegate-show = Показать отчёт агента или действие
command-delegate-tools = Показать инструменты, доступные вашим агентам
command-delegate-stop = Остановить агента
command-delegate-reject = Отклонить действие агента
