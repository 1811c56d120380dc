sandbox-none = Код, написанный моделью, запускается только в песочнице, а здесь её нет. { $cause } Установите bubblewrap (`apt install bubblewrap`) либо Docker, указав образ в `CHANCERY_SANDBOX_IMAGE`.
sandbox-off = В `CHANCERY_SANDBOX` указано `off`.
sandbox-absent = Программа `{ $program }` не установлена.
sandbox-broken = `{ $program }` не работает: { $cause }.
sandbox-no-image = Для Docker не указан образ.

workshop-no-git = Для работы с кодом нужен git версии 2.31 или новее. Установите его на машине, где работает Chancery.
workshop-git-failed = Ошибка git: { $cause }
workshop-disk = Не удаётся записать рабочую копию: { $cause }
workshop-no-repository = Для «{ $name }» нужна корневая папка git-репозитория, но `{ $path }` как репозиторий не открывается: { $cause }
workshop-no-branch = В «{ $name }» нет ветки `{ $branch }` хотя бы с одним коммитом. Сделайте первый коммит или укажите другую ветку в `CHANCERY_REPO_BRANCHES`.
workshop-no-commit = В репозитории больше нет коммита `{ $commit }`.
workshop-bad-branch = Команда не может работать в ветке с именем `{ $branch }`.
workshop-branch-in-use = Рабочая ветка команды `{ $branch }` открыта в `{ $path }`. Переключитесь там на другую ветку и повторите.
workshop-no-pytest = Тесты «{ $name }» запускает `{ $python }`, но в нём нет pytest. Выполните `{ $python } -m pip install pytest` либо укажите другой интерпретатор в `CHANCERY_REPO_PYTHONS` или команду в `CHANCERY_REPO_TESTS`.
workshop-bad-python = Тесты «{ $name }» запускает `{ $python }`, но в песочнице он не работает: { $cause }. Укажите другой в `CHANCERY_REPO_PYTHONS`.

workshop-path-outside = `{ $path }` — недопустимый путь. Нужен обычный путь внутри репозитория, например `src/app.py`.
workshop-path-git = `{ $path }` — служебный путь git, менять его нельзя.
workshop-path-link = `{ $path }` изменить нельзя: `{ $link }` — символическая ссылка или подмодуль.
workshop-path-taken = `{ $path }` записать нельзя: имя конфликтует с `{ $other }`.
workshop-path-not-text = `{ $path }` записать нельзя: допускаются только текстовые файлы в UTF-8 размером до 1 МБ.
workshop-path-filtered = `{ $path }` записать нельзя: git хранит его через фильтр «{ $filter }».

workshop-tests-cut-short = Прогон оборвался раньше, чем закончились все тесты, поэтому он не засчитан.
workshop-tests-skipped = Здесь пропускать тесты нельзя, а эти пропущены: { $tests }
workshop-tests-over = Тесты остановлены: превышен лимит песочницы на { $limit ->
        [time] время
        [memory] память
        [output] объём вывода
        [processes] число процессов
       *[disk] место на диске
    }.

workshop-checkout-advanced = Ветка `{ $branch }` открыта в `{ $path }`, поэтому изменённые файлы уже там. Незакоммиченные правки не тронуты.
workshop-checkout-dirty = Слияние не выполнено: оно затёрло бы незакоммиченные правки в `{ $path }` ({ $files }). Закоммитьте их или уберите в stash и повторите слияние.
workshop-checkout-busy = Слияние не выполнено: ветка `{ $branch }` занята в `{ $path }` — идёт rebase или bisect либо она открыта дважды. Закончите с этим и повторите слияние.
workshop-checkout-refused = Слияние не выполнено. Устраните причину в `{ $path }` и повторите: { $cause }

self-change-off = «{ $name }» — собственный код Chancery, а его изменение выключено. Оно разрешается настройками `CHANCERY_SELF_CHANGE` и `CHANCERY_OPERATORS`.
self-change-workers = Chancery меняет свой код, только когда работает одним процессом, на SQLite: перезапустить остальные процессы невозможно.
self-change-recovery = `{ $path }` нельзя менять из чата: от него зависит откат.
self-change-configuration = `{ $path }` нельзя менять из чата: он определяет, как запускаются тесты.
self-change-test = `{ $path }` нельзя менять из чата: существующие тесты Chancery должны проходить без правок. Новые тесты поместите в новый файл.
self-change-untested = Слияние не выполнено: именно этот коммит не прошёл полный набор тестов.
self-change-undone-before = Слияние не выполнено: этот коммит уже применяли и откатили.
self-change-busy = Сейчас применяется другое изменение Chancery. Повторите слияние, когда станет известен результат.
self-change-other-branch = Слияние не выполнено: в `{ $path }` открыта не ветка `{ $branch }`. Вернитесь на неё и повторите слияние.
self-change-restarting = Сейчас я перезапущусь, чтобы применить изменение, проверю свою работу и напишу здесь, осталось оно или отменено.
self-change-kept = Изменение в «{ $name }» действует: перезапуск на `{ $new }` выполнен, проверка работоспособности пройдена.
self-change-built-on = Проверка изменения в «{ $name }» (`{ $new }`) прервалась, а ветку с тех пор кто-то изменил, поэтому отката не было. Проверьте её; предыдущий коммит — `{ $old }`.
self-change-undone = Изменение в «{ $name }» (`{ $new }`) { $cause ->
        [exited] отменено: с ним программа не запустилась или аварийно завершилась. Файлы в точности такие, какими были в `{ $old }`
        [unhealthy] отменено: с ним программа зависла или не прошла проверку вовремя. Файлы в точности такие, какими были в `{ $old }`
        [interrupted] отменено: программу остановили до конца проверки. Файлы в точности такие, какими были в `{ $old }`
        [overtaken] не применено: после одобрения кто-то изменил те же файлы или ветку
        [off] не применено: после одобрения выключили `CHANCERY_SELF_CHANGE`
       *[unapplied] не применено: не удалось записать файлы, они остались такими, какими были в `{ $old }`
    }.

doctor-check-code = Работа с кодом
doctor-git = Установлен git { $version }.
doctor-no-git = Git не установлен или старее версии 2.31.
doctor-fix-git = Установите новый: `apt install git`.
doctor-sandbox = Песочница работает: { $name }.
doctor-no-sandbox = Нет работающей песочницы, поэтому `/code` ответит отказом. { $cause }
doctor-fix-sandbox = Установите bubblewrap (`apt install bubblewrap`) и разрешите ему пользовательские пространства имён либо скачайте образ Docker и укажите его в `CHANCERY_SANDBOX_IMAGE`. См. docs/code-setup.md.
doctor-sandbox-root = Chancery работает от имени root, а число его процессов ядро не ограничивает.
doctor-fix-sandbox-root = Запускайте от имени обычного пользователя.
doctor-sandbox-read = Путь `{ $path }` не существует.
doctor-fix-sandbox-read = Исправьте `CHANCERY_SANDBOX_READ`.
doctor-repository = «{ $name }» открывается, изменения пойдут в ветку `{ $branch }`.
doctor-fix-repository = Устраните причину или исправьте `CHANCERY_REPOS`. См. docs/code-setup.md.
doctor-no-operators = Изменение собственного кода включено, но никому не разрешено.
doctor-fix-operators = Перечислите операторов в `CHANCERY_OPERATORS`.
doctor-no-checkout = Chancery работает не из git-репозитория, поэтому менять можно только плагины.
doctor-fix-checkout = Чтобы менять остальное, клонируйте репозиторий и запускайте через `make run`.
