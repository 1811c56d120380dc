fetch-address = Нужен адрес, начинающийся с http или https.
fetch-private = { $host } — внутренний адрес, с него ничего не загружается. Разрешить его можно в `CHANCERY_FETCH_PRIVATE`.
fetch-unreachable = Не удалось связаться с { $host }: { $cause }.
fetch-slow = { $host } не прислал ответ целиком за { $seconds } с.
fetch-large = Ответ { $host } больше { $megabytes } МБ.
fetch-status = { $host } ответил ошибкой HTTP { $status }.
fetch-redirects = { $host } слишком много раз перенаправляет запрос.

console-address = Не удаётся занять адрес { $address }: { $cause }
