help-more = N — номер статьи или пункта. Все команды: `/help all`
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
