digest-usage = Например: `/digest ежедневно 09:00 Europe/Moscow` или `/digest по пятницам 17:30 Europe/Berlin`. Сводка сейчас — `/digest now`, отключить — `/digest off`
digest-bad-zone = Не знаю часового пояса «{ $zone }». Укажите название вроде Europe/Moscow или UTC.
digest-bad-cron = «{ $cron }» — неверное выражение cron, или оно никогда не сработает.
digest-next = Следующая сводка придёт сюда { $at } ({ $zone }). Если изменений не будет, я её пропущу.
digest-not-scheduled = Сводка здесь не назначена.
digest-stopped = Сводки по расписанию здесь отключены.
digest-nothing = С прошлой сводки ничего не изменилось.
digest-title = **Сводка** (время: { $zone })
digest-document = **{ $title }**, теперь версия { $version }
digest-more-changes = Изменено других статей: { $count }
digest-waiting = **Ждут решения: { $count }**
digest-waiting-line = • { $label } к документу «{ $title }», { $name }: { $action }

command-digest = Назначить сводку изменений
command-digest-now = Что изменилось с прошлой сводки
command-digest-off = Отключить сводку
