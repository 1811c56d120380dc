home-document = **{ $title }** (версия { $version })
home-returned = Файл { $file } — ответ на версию { $version } документа «{ $title }»
home-role = { $line }, ваша роль: { $role }
home-proposals =
    { $count ->
        [one] { $count } предложение ждёт решения.
        [few] { $count } предложения ждут решения.
       *[other] { $count } предложений ждут решения.
    }

button-picker = Найти команду
button-open = Открыть
button-open-for-all = Открыть для канала
button-find-section = Найти статью
button-revise-section = Доработать статью
button-approvals = Согласования

form-title =
    { $kind ->
        [new] Новый документ
        [proposal] Доработка предложения
        [section] Доработка статьи
       *[picker] Команды и статьи
    }
form-submit =
    { $kind ->
        [new] Начать
        [picker] Выполнить
       *[other] Доработать
    }
form-cancel = Отмена
form-label =
    { $field ->
        [brief] Задание
        [template] Шаблон
        [instruction] Что изменить?
        [section] Статья
        [command] Команда
       *[words] Продолжение команды
    }
form-hint =
    { $field ->
        [brief] Что за документ, для кого и какого объёма: положение об удалённой работе для 40 человек, 12 разделов
        [template] Если не указать, выберу по заданию.
        [instruction] Вы получите предложение; текст не изменится, пока его не сохранят.
        [section] Введите номер либо слова из заголовка или текста.
        [command] Введите её название или то, что хотите сделать.
       *[words] Указание, вопрос или формат, если они нужны команде.
    }
form-new-note = Я спрошу о том, чего нет в задании, и предложу план. Документ появится, когда вы его утвердите.
form-proposal-note = **{ $label }** · { $name } · { $title }
form-document = Документ: **{ $title }**
form-like = По образцу «{ $title }»
form-needs-brief = Напишите задание или выберите шаблон.
form-needs-instruction = Напишите, что изменить.
form-needs-command = Выберите команду или статью, которую нужно показать.
form-takes-no-section = Очистите это поле: команда записывается как «{ $usage }».
form-section-gone = Этой статьи больше нет. Выберите другую.
