help-main =
    Я составляю и веду большие документы. Пишите командами или обычными словами: «сократи статью 2», «пришли версию с правками».

    `/doc new ЗАДАНИЕ` — новый документ; `/import` — загрузить файл
    `/outline` — оглавление; `/show 4` — текст; `/ask ВОПРОС` — найти ответ
    `/draft 4 УКАЗАНИЕ` — предложить редакцию; `/review` — замечания к ней
    `/save` — сохранить; `/discard` — отклонить; `/undo` — вернуть как было
    `/check` — проверить ссылки, нумерацию и пропуски
    `/comment 4 ТЕКСТ` — комментарий; `/approve` — согласовать
    `/export docx`, `/export pdf`, `/export redline` — получить файл
    `/digest пятница 17:00` — сводка изменений
help-more = Остальное — по темам. Все команды: `/help all`
help-argument = { $word ->
        [ANSWER] ОТВЕТ
        [ANSWERS] ОТВЕТЫ
        [BRIEF] ЗАДАНИЕ
        [CALLS] ВЫЗОВЫ
        [CHANGE] ПРАВКА
        [CODE] КОД
        [COMMAND] КОМАНДА
        [DATE] ДАТА
        [DETAILS] СВЕДЕНИЯ
        [FILE] ФАЙЛ
        [HH] ЧЧ
        [IF_FALSE] ЕСЛИ_НЕТ
        [IF_TRUE] ЕСЛИ_ДА
        [INSTRUCTION] УКАЗАНИЕ
        [INTERVAL] ИНТЕРВАЛ
        [LABEL] МЕТКА
        [LANGUAGE] ЯЗЫК
        [LINK] ССЫЛКА
        [MM] ММ
        [NAME] ИМЯ
        [NEW] НОВОЕ
        [NOTE] ПРИМЕЧАНИЕ
        [NOTES] ЗАМЕЧАНИЯ
        [NUMBER] НОМЕР
        [NUMBERS] НОМЕРА
        [OLD] СТАРОЕ
        [PAGE] СТРАНИЦА
        [PERSON] КТО
        [PRIOR] ВЕРОЯТНОСТЬ
        [PROMPT] ЗАПРОС
        [QUESTION] ВОПРОС
        [REASON] ПРИЧИНА
        [REPOSITORY] РЕПОЗИТОРИЙ
        [REQUEST] ПРОСЬБА
        [ROLE] РОЛЬ
        [SETTING] НАСТРОЙКА
        [SOURCE] ИСТОЧНИК
        [TASK] ЗАДАЧА
        [TEMPLATE] ШАБЛОН
        [TERM] ТЕРМИН
        [TEXT] ТЕКСТ
        [TIME] ВРЕМЯ
        [TITLE] НАЗВАНИЕ
        [TOPIC] ТЕМА
        [VALUE] ЗНАЧЕНИЕ
        [VERSION] ВЕРСИЯ
        [WHEN] КОГДА
        [WORDS] СЛОВА
        [ZONE] ПОЯС
       *[other] { $word }
    }
help-topic = { $topic ->
        [documents] Документы
        [drafting] Работа над текстом
        [team] Коллеги
        [memory] Память и задачи
        [agents] Агенты
        [media] Картинки и встречи
        [chat] Беседы
        [settings] Настройки
       *[own] Свои команды
    }
command-mistyped = Такой команды нет. Может быть, `/{ $name }`?

language-choose = Какой язык выбрать? `/lang ru` или `/lang en`
language-set = Буду писать вам по-русски.

choice-hint = Владелец может сменить модель в этом чате — `/model ИМЯ` — или во всех сразу — `/model ИМЯ all`. Имя выглядит так: ollama:qwen3.5:9b, mistral:ИМЯ, gemini:ИМЯ. Отменить выбор: `/model default`
choice-here = Модель в этом чате изменена.
choice-everywhere = Модель изменена во всех чатах, где не выбрана своя.
choice-reset = В этом чате снова модель по умолчанию.

command-start = С чего начать
command-help = Список команд
command-lang = Выбрать язык
command-model = Показать или сменить модель

stored-about = { $text }
