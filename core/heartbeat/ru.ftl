heartbeat-title = **Требует внимания: { $count }**
heartbeat-news = { $priority ->
        [critical] **Срочно** · { $source }
       *[other] { $source }
    }: { $text }
heartbeat-fault = Не удаётся прочитать источник **{ $source }**. { $reason } Буду пробовать дальше, не напоминая об этом.
heartbeat-source-silent = Он не ответил вовремя.
heartbeat-source-broken = В его плагине произошёл сбой; подробности в журнале.
heartbeat-task = **{ $label }** просрочена: { $text } · срок — { $due }
heartbeat-stalled = { $title }: { $what } (с { $since })
heartbeat-proposal = **{ $label }** · { $place } · предложение ждёт решения, автор — { $name }
heartbeat-approval = **{ $label }** · { $place } · { $state ->
        [lapsed] согласование утратило силу
       *[requested] ждёт согласования
    }, согласует { $name }
heartbeat-need = **{ $label }**, подошёл срок: { $text }
heartbeat-spent = _Лимит на сегодня исчерпан, поэтому модель это не разбирала._
heartbeat-remark = **Дежурство**
heartbeat-no-remark = Модель не смогла этим заняться. { $cause }
heartbeat-one-agent = За одну проверку можно запустить только одного агента.
heartbeat-no-budget = Остатка дневного лимита не хватит на агента.
heartbeat-nothing-due = Ничто не требует внимания.
heartbeat-looking = Нового в списке нет. Просматриваю поступившее и напишу, если что-то потребуется.

heartbeat-is-off = Дежурство в этом чате выключено. Если его включить, я буду по своей инициативе сообщать о просроченных задачах, затянувшихся согласованиях и новостях из источников, на которые подписан чат.
heartbeat-still-off = Это начнёт действовать, когда вы включите дежурство.
heartbeat-stopped = Дежурство выключено. Настройки сохранены.
heartbeat-is-on = **Дежурство включено.** Пауза между проверками: { $every }. Пишу, только когда есть повод.
heartbeat-next = Следующая проверка: { $at }
heartbeat-pending = В очереди: { $count ->
        [0] ничего
       *[other] { $count } ({ $names })
    }
heartbeat-budget = Обращений к модели за сегодня: { $spent } из { $budget }
heartbeat-quiet = Тихие часы: { $hours } ({ $zone })
heartbeat-no-quiet = Тихие часы: не заданы
heartbeat-follows = Источники: { $sources }
heartbeat-instruction = Постоянное поручение: { $text }
heartbeat-instruction-hint = Я выполняю его, когда появляется повод. Для регулярной работы добавьте свой повод: `/heartbeat drives`.
heartbeat-no-instruction = Постоянного поручения больше нет.
heartbeat-keeper = Отвечает: { $name }
heartbeat-unkept = У ответственного больше нет доступа, поэтому я молчу. `/heartbeat on` передаст дежурство вам.
heartbeat-not-yours = За дежурство в этом чате отвечает { $name }. Менять его может только ответственный или владелец.
heartbeat-length = { $count } { $unit ->
        [d] { $count ->
            [one] день
            [few] дня
           *[many] дней
        }
        [h] ч
        [m] мин
       *[s] с
    }

heartbeat-usage = Такой настройки нет. Список: `/help heartbeat`.
heartbeat-on-usage = Укажите паузу с единицей времени, например `/heartbeat on 30 мин` или `/heartbeat on 2 часа`.
heartbeat-bad-length = Допустимое время: самое малое — { $shortest }, самое большое — { $longest }.
heartbeat-quiet-usage = Укажите начало и конец, например `/heartbeat quiet 22:00-08:00`; следом можно назвать часовой пояс. `/heartbeat quiet off` отменяет тихие часы.
heartbeat-budget-usage = Укажите число обращений к модели в день, например `/heartbeat budget 20`. При 0 я только перечисляю то, что требует внимания.
heartbeat-budget-limit = Поднять дневной лимит обращений к модели выше { $limit } может только владелец.
heartbeat-instruction-usage = Напишите, что мне делать, когда появится повод, например `/heartbeat instruction Отмечай новости, которые касаются наших договоров аренды`. `/heartbeat instruction off` снимает поручение.

heartbeat-drives = **Поводы**
heartbeat-drive = **{ $name }**: { $about } · { $pace }
heartbeat-drive-about = { $name ->
        [tasks] просроченные задачи
        [reviews] предложения, согласования и комментарии, оставшиеся без ответа
       *[own] { $text }
    }
heartbeat-drive-pace = { $state ->
        [off] выключен
       *[on] срабатывает через { $time }
    }
heartbeat-drive-level = { $drive } · назрел на { $percent } %
heartbeat-drive-usage =
    Настроить: `/heartbeat drive reviews 3 дня` или `/heartbeat drive reviews off`
    Добавить свой: `/heartbeat drive add 7 дней Поискать новую судебную практику по аренде`
    Удалить свой: `/heartbeat drive remove N1`
heartbeat-drive-unknown = Повода «{ $name }» нет. В этом чате есть: { $names }. Как их менять, покажет `/heartbeat drives`.
heartbeat-drive-built-in = Это встроенный повод. Его можно выключить: `/heartbeat drive { $name } off`.
heartbeat-drive-no-time = Укажите, как часто, например `/heartbeat drive { $name } 7 дней`.
heartbeat-drive-removed = Повод { $name } удалён.
heartbeat-drives-full = Своих поводов в чате может быть не больше { $limit }. Сначала удалите один.

heartbeat-followed = **Подписки этого чата**
heartbeat-offered = **Можно подписаться**
heartbeat-source = • **{ $source }**: { $about }{ $private ->
        [1] {" "}(закрытый)
       *[0] {""}
    }
heartbeat-source-state = • **{ $source }**: { $state ->
        [gone] сейчас недоступен
        [barred] приостановлен: нужна подписка от владельца
        [pushes] сообщает о новостях сам
        [failing] не читается с { $at }
        [read] прочитан { $at }
       *[unread] ещё не прочитан
    }
heartbeat-no-sources = Подписаться пока не на что. Владелец может настроить коннекторы, например RSS или GitHub.
heartbeat-source-unknown = Источника «{ $source }» нет{ $owner ->
        [1] .
       *[0] {" "}среди доступных вам. На закрытые подписывает только владелец.
    }
heartbeat-following = Чат подписан на **{ $source }**. Буду сообщать о том, что появится там с этой минуты.{ $exposed ->
        [1] {" "}Это закрытый источник, а его новости увидят все участники чата.
       *[0] {""}
    }
heartbeat-unfollowed = Чат больше не подписан на **{ $source }**.
heartbeat-not-following = Этот чат не подписан на «{ $source }».

heartbeat-button-on = Включить
heartbeat-button-now = Проверить сейчас
heartbeat-button-drives = Поводы
heartbeat-button-sources = Источники
heartbeat-button-quiet = Не писать ночью
heartbeat-button-done = { $label } выполнена
heartbeat-button-show = Показать { $label }
heartbeat-button-resolve = Закрыть { $label }
heartbeat-button-approvals = Согласования

command-heartbeat = Дежурство: сообщать о том, что требует внимания
command-heartbeat-on = Включить дежурство или изменить паузу между проверками
command-heartbeat-off = Выключить дежурство
command-heartbeat-now = Проверить прямо сейчас
command-heartbeat-quiet = Задать часы, когда писать нельзя
command-heartbeat-budget = Ограничить число обращений к модели в день
command-heartbeat-instruction = Дать постоянное поручение на время дежурства
command-heartbeat-drives = Перечислить поводы для сообщений
command-heartbeat-drive = Настроить повод, добавить или удалить свой
command-heartbeat-sources = Перечислить источники, на которые можно подписаться
command-heartbeat-follow = Подписать чат на новости источника
command-heartbeat-unfollow = Отписаться от источника
