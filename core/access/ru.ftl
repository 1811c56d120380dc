stranger-in-group = Я работаю только с теми, кого допустил владелец. Напишите мне лично, чтобы получить код доступа.
stranger-code =
    Я работаю только с теми, кого допустил владелец. Ваш код доступа: `{ $code }`
    Попросите владельца отправить мне `/pair { $code }` в течение { $minutes } мин.
owner-made = Теперь вы владелец. Допускайте других командой `/pair КОД`
pair-usage = Укажите код, который человек получил от меня: `/pair КОД`
pair-unknown = Код неверен, уже использован или истёк. Новый можно получить, написав мне.
pair-admitted = Владелец открыл вам доступ.
people-line = • { $key } — { $name }, { $standing ->
        [OWNER] владелец
       *[MEMBER] участник
    }
people-configured = из настроек
people-none = Пока никто не допущен.
people-unknown = Среди допущенных нет такого идентификатора. Список: `/people`
people-removed = Доступ для { $key } закрыт.
people-not-yourself = Нельзя закрыть доступ самому себе.
people-in-settings = { $key } указан в CHANCERY_OWNERS или CHANCERY_ALLOW. Уберите его там и перезапустите программу.
command-pair = Допустить человека по коду
command-people = Кому открыт доступ
command-people-remove = Закрыть человеку доступ
