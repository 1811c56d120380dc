health-served = Состояние и метрики: { $url }/health и { $url }/metrics
health-not-served = { $cause }. Бот работает без страниц состояния и метрик; укажите в `CHANCERY_HEALTH` свободный порт или `off`.
health-off = Проверять нечего: в `CHANCERY_HEALTH` стоит `off` или не настроен ни один мессенджер.
health-silent = По адресу { $url } никто не отвечает. Запущен ли `chancery run`?
