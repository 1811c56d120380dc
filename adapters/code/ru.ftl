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
workshop-checkout-busy = Слияние не выполнено: ветка `{ $branch }` занята в `{ $path }` — не завершена операция git (rebase, merge или другая) либо она открыта дважды. Закончите с этим и повторите слияние.
workshop-checkout-refused = Слияние не выполнено. Устраните причину в `{ $path }` и повторите: { $cause }

doctor-check-code = Работа с кодом
