digest-usage = Например: `/digest по пятницам 16:00`, `/digest ежедневно 09:00 Europe/Moscow`, `/digest по будням 09:00 17:30`, `/digest каждые 4 часа` или `/digest ежемесячно 15 09:00`. Лично вам — `/digest me ежедневно 09:00`. Сводка сейчас — `/digest now`, отключить — `/digest off`
digest-bad-zone = Не знаю часового пояса «{ $zone }». Укажите название вроде Europe/Moscow или UTC.
digest-next = Следующая сводка придёт сюда { $at } ({ $zone }). Если изменений не будет, я её пропущу.
digest-usual-time = Время не указано, поэтому выбрано { $time }. Изменить — `/digest { $other }`
digest-not-scheduled = Сводка здесь не назначена.
digest-stopped = Сводки по расписанию здесь отключены.
digest-nothing = С прошлой сводки ничего не изменилось.
digest-title = **Сводка** (часовой пояс: { $zone })
digest-document = **{ $title }**, теперь версия { $version }
digest-more-changes = Не показано изменений: { $count }
digest-waiting = **Ждут решения: { $count }**
digest-waiting-line = • { $label } к документу «{ $title }», { $name }: { $action }
digest-next-personal = Следующая сводка по документам этого чата придёт вам лично { $at } ({ $zone }). Если изменений не будет, я её пропущу.
digest-start-me = Я смогу написать вам, только если вы уже начали личный чат со мной.
digest-sent-privately = Отправляю сводку вам лично.
digest-subscribers = Личные сводки по этому чату получают: { $names }. Отключить — `/digest off ИМЯ`
digest-stopped-for = { $name } больше не получает личную сводку по этому чату.
digest-stopped-personal =
    { $count ->
        [0] Здесь у вас нет личной сводки.
       *[other] Отключено личных сводок: { $count }.
    }
digest-same-text = Текст с прошлой сводки не изменился.
digest-earlier = { $count ->
        [1] Версия { $first }
       *[other] Версии { $first }–{ $last }
    }: { $names }. Подробности — `/history`
digest-more = … и ещё { $count }
digest-also = **Также изменились**
digest-also-line = • { $title }, теперь версия { $version }; новых версий: { $count }
digest-returned = **Получены в ответ**
digest-returned-line = • { $file } — ответ на версию { $version } документа «{ $title }». Рассмотреть правки — `/doc merge { $copy }`
digest-events = С прошлой сводки: { $events }.
digest-event =
    { $event ->
        [proposed] новых предложений
        [commented] новых комментариев
        [objected] новых замечаний
        [assigned] поручено комментариев
        [resolved] закрыто комментариев
        [reopened] снова открыто комментариев
        [requested] запрошено согласований
        [standing] получено согласований
        [lapsed] утратило силу согласований
       *[withdrawn] отозвано согласований
    } — { $count }
digest-open = **Открытых замечаний: { $objections }, комментариев: { $comments }** (`/comments`)
digest-open-comments = **Открытых комментариев: { $comments }** (`/comments`)
digest-check = **Проверка:** ошибок — { $errors }, предупреждений — { $warnings }
digest-check-since = { $total }; новых — { $new }, исправлено — { $fixed }
digest-progress = **Разделы:** написано { $written } из { $total }{ $drafted ->
        [0] { "" }
       *[other] , в черновиках — { $drafted }
    }{ $empty ->
        [0] { "" }
       *[other] , пустых — { $empty }
    }
digest-job = Идёт задание { $label } ({ $name }): готово { $done } из { $total }
digest-yours = **Ждут вас: { $count }**
digest-your-comment = • { $title }: { $comment }
digest-your-approval = • { $title }: **{ $label }** · { $place } · { $state ->
        [requested] { $asker } просит вашего согласования
       *[lapsed] ваше согласование утратило силу в версии { $version }
    }
digest-blocking = **Ждём ответа**
digest-blocker = • { $name }, с { $since }: { $items }
digest-item-comment = комментарий { $label }
digest-item-approval = согласование { $label }
digest-redline = Во вложении — правки в документе «{ $title }» от версии { $old } к версии { $new }.
digest-no-redline = Файл с правками в документе «{ $title }» создать не удалось. { $cause }

command-digest-me = Получать сводку этого чата лично
command-digest = Назначить сводку изменений
command-digest-now = Что изменилось с прошлой сводки
command-digest-off = Отключить сводку
