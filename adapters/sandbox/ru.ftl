sandbox-none = Код, написанный моделью, запускается только в песочнице, а здесь её нет. { $cause } Установите bubblewrap (`apt install bubblewrap`) либо Docker, указав образ в `CHANCERY_SANDBOX_IMAGE`.
sandbox-off = В `CHANCERY_SANDBOX` указано `off`.
sandbox-absent = Программа `{ $program }` не установлена.
sandbox-broken = `{ $program }` не работает: { $cause }.
sandbox-no-image = Для Docker не указан образ.

lend-missing = Папки { $path } нет.
lend-private = В { $path } лежат данные Chancery, секреты или служебные файлы системы, поэтому песочница эту папку не получит.
lend-own = В { $path } писать нельзя: папка пересекается с данными, настройками или кодом самой Chancery. Укажите другую.
