moment = { $day }, { $time } ({ $zone })
moment-day = { $weekday }, { $day } { $month } { $year }
moment-brief = { $day } { $month }{ $time }
moment-weekday =
    { $weekday ->
        [1] понедельник
        [2] вторник
        [3] среда
        [4] четверг
        [5] пятница
        [6] суббота
       *[7] воскресенье
    }
moment-month =
    { $month ->
        [1] января
        [2] февраля
        [3] марта
        [4] апреля
        [5] мая
        [6] июня
        [7] июля
        [8] августа
        [9] сентября
        [10] октября
        [11] ноября
       *[12] декабря
    }
repeat-minutes =
    { $count ->
        [1] каждую минуту
        [one] раз в { $count } минуту
        [few] каждые { $count } минуты
       *[other] каждые { $count } минут
    }
repeat-hours =
    { $count ->
        [1] каждый час
        [one] раз в { $count } час
        [few] каждые { $count } часа
       *[other] каждые { $count } часов
    }
repeat-daily =
    { $count ->
        [1] каждый день
        [one] раз в { $count } день
        [few] каждые { $count } дня
       *[other] каждые { $count } дней
    } в { $times }
repeat-weekdays = по будням в { $times }
repeat-weekly =
    { $count ->
        [1] каждую неделю
        [one] раз в { $count } неделю
        [few] каждые { $count } недели
       *[other] каждые { $count } недель
    } ({ $days }) в { $times }
repeat-months =
    { $count ->
        [1] каждый месяц
        [one] раз в { $count } месяц
        [few] каждые { $count } месяца
       *[other] каждые { $count } месяцев
    }
repeat-monthly =
    { $months } { $day ->
        [L] в последний день
       *[other] { $day }-го числа
    } в { $times }
repeat-nth =
    { $months } ({ $days }, { $nth ->
        [n1] первый
        [n2] второй
        [n3] третий
        [n4] четвёртый
        [n5] пятый
       *[nL] последний
    } раз в месяце) в { $times }
repeat-yearly =
    каждый год { $day ->
        [L] в последний день
       *[other] { $day }
    } { $month } в { $times }

when-unclear = Не понимаю, что «{ $words }» говорит о времени, поэтому ничего не назначено. Укажите время так: «завтра в 9:30», «через 2 часа» или «по будням в 18:00». Если эти слова относятся к тексту, поставьте между временем и текстом двоеточие.
when-past = Это время уже прошло: { $at }. Ничего не назначено.
when-no-such-date = Такой даты нет, поэтому ничего не назначено.
when-no-such-hour = Такого времени суток нет, поэтому ничего не назначено.
when-contradicts = Указания времени противоречат друг другу, поэтому ничего не назначено. Назовите один день и один час.
when-which-day = В какой день? Например: «на следующей неделе во вторник» или «15 марта». Пока ничего не назначено.
when-several = Время указано несколько раз, поэтому ничего не назначено. Попросите о каждом отдельно или задайте повтор: «по понедельникам и четвергам».
when-too-far = До этого срока больше { $years } лет, поэтому ничего не назначено.
when-bad-repeat = Так повторять я не умею, поэтому ничего не назначено. Можно так: «каждые 30 минут», «по будням в 18:00», «каждые 2 недели в пятницу», «каждый месяц 15-го», «каждый год 3 марта».

zone-now = У вас сейчас { $now }.
zone-how = Если у вас другой часовой пояс, укажите его: `/timezone Москва`.
zone-changed = Новые напоминания и сроки считаются по этому поясу. Уже назначенные не сдвигаются.
zone-unknown = Часовой пояс «{ $zone }» мне неизвестен. Укажите название вроде Europe/Moscow, только его город или UTC+3.

item-which = Добавьте метку, например { $example }. Список: `/{ $list }`.
item-unknown = В этом чате нет { $label }. Список: `/{ $list }`.
item-unknown-verb = Такой формы у команды нет, ничего не изменено. Список форм: `/help { $command }`.
item-not-yours = Это может сделать только автор ({ $name }) или владелец.
item-too-long = Текст длиннее { $limit } знаков, поэтому не сохранён. Сократите его, пожалуйста.
item-too-many = Здесь их уже { $limit }, это предел. Сначала уберите лишние: `/{ $list }`.

remind-usage = Например: `/remind через 10 минут позвонить клиенту`, `/remind завтра в 9 отправить проект` или `/remind по будням в 18:00 записать часы`.
remind-set =
    Напоминание **{ $label }** назначено: { $when }.
    { $text }
remind-repeating = { $at }; повтор { $repeats }
remind-when = Когда напомнить? **{ $label }** ({ $text }) пока не назначено. Ответьте, например: «завтра в 9:30» или «через 2 часа».
remind-which = Какое время вы имеете в виду для **{ $label }** ({ $text })?
remind-option = { $number }. { $when }
remind-how-to-answer = Нажмите кнопку, ответьте её номером или назовите другое время.
remind-no-time = время не выбрано: `/remind choose { $label } КОГДА`
remind-fires = ⏰ **Напоминание { $label }** { $text }
remind-late = _Приходит с опозданием. Было назначено: { $at }._
remind-next = Следующее: { $at }.
remind-has-fired = { $label } уже отправлено. Повторить: `/remind snooze { $label } через час`.
remind-done = { $label } выполнено.
remind-done-for-now = { $label } на этот раз выполнено. Следующее: { $at }.
remind-closed = { $label } уже выполнено или отменено.
remind-cancelled = { $label } отменено: { $text }
remind-cancelled-all = Отменено ваших напоминаний в этом чате: { $count }.
remind-not-yours = Это может сделать только автор напоминания: { $name }.
reminders-none = У вас нет напоминаний в этом чате.
reminders-title = **Ваши напоминания в этом чате** (отмена: `/remind cancel R1`)
reminders-line = • **{ $label }** { $text } — { $when }

task-usage = Например: `/task add Отправить проект до пятницы, важно`, `/task add Подписать после T1`, `/task done T1`. Остальное — в `/help task`.
task-title = **{ $label }** { $text }
task-quadrant =
    { $quadrant ->
        [1] Сделать сейчас: важно и срочно
        [2] Запланировать: важно, не срочно
        [3] Поручить: срочно, не важно
       *[4] Отложить: не важно и не срочно
    }
task-detail = • { $detail }
task-due = срок: { $at }
task-overdue = **просрочена**, срок: { $at }
task-blocked = ждёт { $labels }
task-holds = • задерживает { $labels }
task-is-done = Выполнена
task-which-due = Задача сохранена. Какой срок вы имеете в виду?
task-repeats = У задачи один срок. Для повторяющихся дел есть `/remind каждый …`.
task-cycle = Получился бы цикл, в котором каждая задача ждёт следующую: { $cycle }. Ничего не изменено.
task-done = **{ $label }** выполнена: { $text }
task-done-already = { $label } уже выполнена.
task-done-early = Она ждала других задач, и они ещё открыты: { $labels }.
task-freed = Теперь можно начать **{ $label }** { $text }
task-deleted = { $label } удалена: { $text }
tasks-none = В этом чате нет открытых задач.
tasks-none-done = В этом чате ещё нет выполненных задач.
tasks-done-title = **Выполненные**
tasks-heading = **{ $quadrant }**
tasks-line = • **{ $label }** { $text }
tasks-line-with = { $line } · { $detail }

probability-range = «{ $words }» — не вероятность. Укажите число от 0 до 1, например 0,3, или проценты: 30%.
hypothesis-usage = Укажите гипотезу и её начальную вероятность: `/hypothesis 0,3 Поставщик опоздает`.
hypothesis-certain-prior = Начальную вероятность 0 или 1 не изменит никакое свидетельство. Укажите промежуточную, например 0,01 или 0,99.
hypothesis-title = **{ $label }** { $text }
    Вероятность: **{ $probability }**
hypothesis-prior = Начальная вероятность { $prior } · { $name }, { $at }
hypothesis-certain = Нулевое правдоподобие решило вопрос: новые свидетельства ничего не изменят, пока это не отозвано.
hypothesis-deleted = { $label } удалена вместе со свидетельствами: { $text }
hypotheses-none = В этом чате нет гипотез.
hypotheses-title = **Гипотезы** (свидетельства: `/hypothesis H1`)
hypotheses-line = • **{ $label }** { $text } — { $probability }
evidence-usage = Добавьте свидетельство и его вероятность, если гипотеза верна и если неверна: `/evidence { $label } 0,9 0,2 ЧТО ПРОИЗОШЛО`.
evidence-line = { $number }. { $text } ({ $true }, если верна; { $false }, если нет): { $effect }
evidence-signed = { $line } · { $name }, { $at }
evidence-moves = { $before } → { $after }
evidence-unnamed = Свидетельство
evidence-is-withdrawn = отозвано
evidence-withdrawn = Свидетельство { $number } отозвано. Оно остаётся в журнале, но больше не учитывается.
evidence-unknown = Укажите номер свидетельства из `/hypothesis { $label }`, например: `/evidence withdraw { $label } 1`.
evidence-impossible = Если обе вероятности равны 0, такое свидетельство невозможно. Оно не записано.
evidence-contradicts = Прежнее свидетельство уже решило вопрос о { $label }, и если оно верно, новое невозможно. Оно не записано. Сначала отзовите прежнее; их список — в `/hypothesis { $label }`.
evidence-too-much = У гипотезы может быть не больше { $limit } свидетельств. Заведите новую с нынешней вероятностью.

button-done = Готово
button-remind-cancel = Отменить
button-stop-repeating = Не повторять
button-snooze-minutes = Через 10 мин
button-snooze-hour = Через час
button-snooze-day = Завтра
button-task-important = Важно
button-task-not-important = Не важно
button-task-urgent = Срочно
button-task-not-urgent = Не срочно
button-task-reopen = Вернуть
button-task-delete = Удалить
button-evidence-log = Журнал
button-evidence-withdraw = Отозвать

command-remind = Напомнить в нужное время
command-remind-list = Список ваших напоминаний, как /reminders
command-remind-choose = Ответить на вопрос о времени напоминания
command-remind-snooze = Перенести напоминание
command-remind-done = Отметить напоминание выполненным
command-remind-cancel = Отменить напоминание
command-reminders = Напоминания, назначенные вами в этом чате
command-timezone = Часовой пояс: показать или задать
command-tasks = Задачи этого чата по приоритету
command-task = Добавить или показать задачу
command-task-add = Добавить задачу
command-task-edit = Изменить текст или приоритет задачи
command-task-due = Задать или снять срок задачи
command-task-after = Указать, каких задач она ждёт
command-task-done = Отметить задачи выполненными
command-task-reopen = Вернуть задачу в работу
command-task-delete = Удалить задачу
command-hypotheses = Гипотезы этого чата
command-hypothesis = Выдвинуть гипотезу или показать её свидетельства
command-hypothesis-add = Выдвинуть гипотезу
command-hypothesis-delete = Удалить гипотезу
command-evidence = Учесть свидетельство в гипотезе
command-evidence-withdraw = Отозвать свидетельство
