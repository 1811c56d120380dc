role-name =
    { $role ->
        [VIEWER] читатель
        [EDITOR] редактор
       *[APPROVER] согласующий
    }
role-usage = `/role ИМЯ редактор` назначает роль: читатель, редактор, согласующий; «сброс» её снимает. `/role все читатель` задаёт роль остальным в этом чате, `/role S1 читатель` — чату, которому открыт доступ.
role-too-low = Ваша роль в документе **{ $title }** — { $held }, а для этого нужна роль «{ $needed }». Изменить её может согласующий в основном чате документа командой `/role`.
role-no-access = В этом чате нет такого документа. Список — `/doc list`
role-viewers-chat = В чате, которому документ **{ $title }** открыт только для чтения, править его нельзя при любой личной роли.
role-home-only = Это можно сделать только в основном чате документа **{ $title }**: этому чату лишь открыт доступ к нему.
role-last-approver = Тогда в этом чате не останется согласующего, поэтому ничего не изменено. Сначала назначьте согласующим кого-то ещё из тех, кто писал мне здесь.
role-set = Роль в документе **{ $title }**: { $name } — { $role }.
role-you-stay = Вы остаётесь согласующим, чтобы роли можно было менять и дальше.
role-everyone = остальные в этом чате
role-yours = Ваша роль в документе **{ $title }** — { $role }.
role-line = • { $name } — { $role }

person-unknown = Не знаю, кто это: «{ $name }». Назовите допущенного участника, который писал мне в чате с этим документом (имя — как в профиле), или укажите идентификатор вида telegram:123. Мне известны: { $people }.
person-no-access = Ни в одном чате, где доступен документ **{ $title }**, мне не встречается { $name }, поэтому передать это некому. Открыть доступ — `/share`
person-ambiguous = «{ $name }» — это может быть { $people }. Укажите имя полностью или идентификатор из скобок.

share-usage = `/share читатель`, `/share редактор` или `/share согласующий` выдаёт код для другого чата. Отозвать доступ — `/unshare S1`
share-none = Документ **{ $title }** не открыт другим чатам.
share-code = Чтобы открыть документ **{ $title }** с ролью «{ $role }», отправьте `/join { $code }` в другом чате, в Telegram или Slack. Код одноразовый и действует { $hours } ч.
share-shows =
    { $role ->
        [VIEWER] Тому чату видны текст со всеми сохранёнными версиями и его собственные комментарии. Ваши комментарии, замечания Эксперта, черновики, причины правок и стиль документа ему не видны.
       *[other] Тому чату видно всё: комментарии, замечания Эксперта, черновики и стиль документа с вашими позициями. Для другой стороны используйте `/share читатель`.
    }
share-withdraw = Отозвать в любой момент — `/unshare { $label }`
share-line = • { $label }: чат в { $platform } (код использован: { $name }), { $role }; доступ от: { $by }
share-line-offered = • { $label }: код ({ $by }), { $role }; не использован, действует до { $until } ({ $zone })
share-unknown = Укажите доступ из списка `/share`, например: `/unshare S1`
share-withdrawn = Доступ { $label } к документу **{ $title }** отозван.
share-ended = Документ **{ $title }** больше не доступен этому чату.
share-role-changed = Роль этого чата в документе **{ $title }** теперь — { $role }.
join-usage = Добавьте код, который команда `/share` выдала в основном чате документа: `/join КОД`
join-unknown = Код неверен, использован или просрочен. Новый выдаст `/share` в основном чате документа.
join-own-chat = Документ и так принадлежит этому чату. Отправьте код в другом чате: он ещё действует.
join-above-own-role = Этот код даёт роль выше вашей в основном чате документа, поэтому ввести его должен кто-то другой. Код ещё действует.
join-done = Документ **{ $title }** теперь доступен этому чату и открыт. Роль чата — { $role }.
join-news = Код к документу **{ $title }** использован: { $name }. Роль того чата — { $role }. Отозвать доступ — `/unshare { $label }`

place-whole = весь документ
place-deleted = { $name } (удалено)
place-gone = удалённая статья

comment-usage = Комментарий к статье — `/comment N ТЕКСТ`, ко всему документу — `/comment документ ТЕКСТ`
comment-added = Комментарий { $label } добавлен в документ **{ $title }**: { $place }.
comment-read-at-home = Его видит и основной чат документа.
comment-read-outside = Ваш ответ видит и чат читателей, в котором началось это обсуждение.
comment-unknown = Здесь нет комментария { $label }. Список — `/comments`
comment-line = **{ $label }** · { $place } · { $author }: { $text }
comment-quote = К словам «{ $quote }»
comment-about = _{ $details }_
comment-details = { $first } · { $second }
comment-severity = важность: { $severity ->
        [critical] критическая
        [minor] низкая
       *[major] высокая
    }
comment-on-draft = к черновику { $label }
comment-for = исполнитель: { $name }
comment-resolved-by = закрыт: { $name }
comment-outside = из чата читателей
comment-reply-line = ↳ { $author }: { $text }
comment-resolved = Комментарий { $label } закрыт.
comment-reopened = Комментарий { $label } снова открыт.
comment-is-resolved = Комментарий { $label } уже закрыт. Открыть снова — `/reopen { $label }`
comment-is-open = Комментарий { $label } и так открыт.
comments-open = **{ $title }**, открытых комментариев: { $count }
comments-all = **{ $title }**, всего комментариев: { $count }
comments-hint = Ответить — `/reply C1 ТЕКСТ`, поручить — `/assign C1 ИМЯ`, закрыть — `/resolve C1`. Вместе с закрытыми — `/comments все`
reply-usage = Укажите комментарий и ответ: `/reply C1 ТЕКСТ`
reply-added = Ваш ответ добавлен к { $label }.
resolve-usage = Укажите метку комментария: `/resolve C1` или `/reopen C1`. Список — `/comments`
assign-usage = Укажите комментарий и исполнителя: `/assign C1 ИМЯ`
assign-done = { $by } поручает комментарий в документе **{ $title }**. Исполнитель: { $name }.
assign-nobody = Комментарий { $label } никому не поручен.
assign-internal = { $name } видит документ из чата читателей, где { $label } не показывается. Поручение не создано.

notice-answer-there = Ответьте в чате, где ведётся документ: **{ $chat }**.
notice-comment = Новый комментарий к документу **{ $title }** из чата, которому он открыт:
notice-replies-go-out = Это чат читателей, возможно, другая сторона. Ваши ответы в этом обсуждении там видны; для внутренней заметки используйте `/comment`
notice-thread = { $name } { $event ->
        [resolved] закрывает
        [reopened] снова открывает
       *[replied] отвечает на
    } комментарий в документе **{ $title }**.
notice-proposal = Ваше предложение { $label } к документу **{ $title }** { $state ->
        [saved] сохранено
        [discarded] отклонено
       *[superseded] заменено
    } ({ $name }): { $action }.

approve-read = На согласование в документе **{ $title }**, версия { $version }: { $place }.
approve-attached = Текст — в приложенном файле.
approve-how = Чтобы согласовать именно этот текст, нажмите **Согласовать** или ответьте на это сообщение: «согласовываю».
approve-stale = **Ничего не согласовано: после версии { $version } текст изменился.** Прочтите его заново.
approve-unsaved = Это сохранённый текст, предложение { $label } в него не входит. Сохранить его — `/save { $label }`
approve-proposal = { $label } — это предложение, а согласовать можно только сохранённый текст. Сохранить его — `/save { $label }`
approve-already = Вы уже согласовали этот текст: { $label }.
approve-done = Согласовано ({ $name }) в документе **{ $title }**, версия { $version }: { $place } ({ $label }). Если текст изменится, согласование утратит силу.
request-approval-usage = Укажите статью и согласующих: `/approvals request 5 от ИМЯ, ИМЯ`. Без статьи запрос относится ко всему документу.
request-approval = { $by } запрашивает согласование { $label } в документе **{ $title }**, версия { $version }: { $place }. Согласующий: { $name }.
request-not-approver = { $name } — не согласующий, поэтому запрос не отправлен. Назначить — `/role { $key } согласующий`
request-not-approver-ask = { $name } — не согласующий, поэтому запрос не отправлен. Попросите согласующего в основном чате документа отправить там `/role { $key } согласующий`
approval-lapsing = С этой правкой утрачивает силу согласование { $label } ({ $name }): { $place }.
approval-unknown = Укажите согласование или запрос из списка `/approvals`, например: `/approvals withdraw A1`
approval-not-yours = Отозвать это согласование может только { $name }.
approval-withdrawn = { $by } отзывает { $state ->
        [requested] запрос
       *[other] согласование
    } { $label } ({ $name }) в документе **{ $title }**: { $place }.
approval-line = **{ $label }** · { $place } · { $name }: { $state ->
        [requested] ожидается; запрос от { $at } ({ $asker })
        [lapsed] **утратило силу** в версии { $lapsed }; версия { $version } была согласована { $at }
        [renewed] утратило силу в версии { $lapsed }, позже дано заново; версия { $version } была согласована { $at }
        [withdrawn] отозвано; версия { $version } была согласована { $at }
       *[standing] действует; версия { $version } согласована { $at }
    }
approvals-title = **{ $title }** (время: { $zone })
approvals-state = **Согласовано разделов:** { $approved } из { $total }
approvals-state-awaited = **Ожидается согласование:** { $awaiting }
approvals-state-partly = **Ещё ожидается согласование:** { $awaiting }. Получено: { $given }. Полностью согласовано разделов: { $approved } из { $total }
approvals-hint = Согласовать статью — `/approve N`, запросить согласование — `/approvals request N от ИМЯ`, отозвать — `/approvals withdraw A1`

button-unshare = Отозвать
button-resolve = Закрыть
button-reopen = Открыть снова
button-approve-words = Согласовать
button-read-words = Прочитать текст
button-withdraw-approval = Отозвать

command-share = Открыть документ другому чату или показать, кому он открыт
command-join = Принять документ из другого чата
command-unshare = Отозвать доступ к документу
command-role = Показать или назначить роли в документе
command-comment = Прокомментировать статью или документ
command-comments = Открытые комментарии и замечания
command-reply = Ответить на комментарий
command-assign = Поручить комментарий исполнителю
command-resolve = Закрыть комментарий
command-reopen = Снова открыть комментарий
command-approve = Согласовать текст статьи или документа либо действие агента
command-approvals = Кто что согласовал
command-approvals-request = Запросить согласование
command-approvals-withdraw = Отозвать согласование или запрос
