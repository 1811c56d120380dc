console-file = Файл записан: { $path }
console-file-failed = Не удалось записать { $name }: { $cause }
console-serving = Работаю: { $platforms }. Остановить: Ctrl-C.
console-owner-code = Владельца пока нет. Чтобы им стать, отправьте боту в личном чате одноразовый код: { $code }
console-in-use = Папку { $home } использует другой процесс Chancery. Остановите его или укажите другую в CHANCERY_HOME.
console-platform-refused = { $platform } отклонил подключение: { $cause }. Проверьте токен.
console-database = Не удалось открыть базу данных: { $cause }
console-home = Не удалось использовать папку данных { $home }: { $cause }
console-nothing-served = Не осталось ни одной работающей платформы.
console-convert-to = Имя выходного файла должно оканчиваться на .md, .txt, .docx или .pdf.
console-redline-to = Имя файла с исправлениями должно оканчиваться на .docx.
console-same-file = Результат записался бы поверх исходного файла. Укажите другое имя.

data-unavailable = База данных занята или недоступна, ничего не изменено: { $cause }

backup-done = Резервная копия записана в { $path }. Записей: { $rows }.
backup-hidden = В данных нашлись токены или ключи из настроек; в копию они не попали. Таких мест: { $count }.

restore-done = Восстановлена копия от { $at } ({ $zone }). Записей: { $rows }.
restore-aside = Прежние данные сохранены в { $path }. Чтобы вернуть их, восстановите этот файл.
restore-files-aside = Прежняя база повреждена или не читается этой версией Chancery. Её файлы сохранены в { $path }.
erase-type = Для подтверждения введите { $key } и нажмите Enter.
erase-unconfirmed = Подтверждения нет, ничего не удалено. В скрипте добавьте --yes.
erase-aside = Копии, сохранённые при прошлых восстановлениях в { $path }, тоже остались как были.
erase-unscrubbed = В свободном месте базы данных остались следы: { $cause }. Их уберёт следующий запуск бота или любая команда `chancery person`.

worker-needs-postgres = Исполнителям нужна общая база. Задайте CHANCERY_DATABASE_URL вида postgresql://… или запускайте только `chancery run`.
worker-needs-tokens = Исполнитель сам отправляет ответы, поэтому ему нужны те же токены мессенджеров, что и `chancery run`.
worker-needs-extra = Для PostgreSQL нужно дополнение пакета, chancery-bot[postgres]: { $cause }
console-joined =
    { $role ->
        [worker] Выполняю то, что принимает `chancery run`.
       *[run] Подключён к PostgreSQL. Этот процесс принимает сообщения, когда этого не делает другой.
    }

console-database-in-use = Базу данных { $path } использует другой процесс Chancery. Остановите его или укажите другую в CHANCERY_DATABASE_URL.
settings-unusable = { $problems }
console-settings-file = Не удалось прочитать настройки из { $path }: { $cause }

search-no-question = Вопрос пуст.
search-bad-setting = Ошибка в `CHANCERY_HOME` или `CHANCERY_PRIVATE_OLLAMA`: { $problem }
