model-gigabytes = { $count } ГБ
model-megabytes = { $count } МБ

## Названия и настройки

model-bad-name = «{ $name }» не похоже на название модели. Пишите так: `ollama:ИМЯ`, `hf:АВТОР/РЕПОЗИТОРИЙ`, `mistral:ИМЯ`, `gemini:ИМЯ` или `openai:ИМЯ`.
model-bad-address = В настройке { $setting } указан неверный адрес.
model-no-key = Для { $name } нужен ключ. Задайте { $setting } и перезапустите программу.
model-key-refused = Ключ для { $name } не принят. Проверьте его и перезапустите программу.
model-unknown = Модели { $name } не существует. Проверьте название.
model-cannot-chat = Модель { $name } не умеет вести диалог.
model-needs-newer-ollama = Для { $name } нужна более новая версия Ollama.

## Неудачный вызов

model-ollama-unreachable = Модель недоступна: Ollama не отвечает по адресу { $address }.
model-unreachable = Модель { $name } недоступна: её сервер не отвечает.
model-server-error = Модель { $name } недоступна: её сервер вернул ошибку { $status }.
model-rate-limited = К модели { $name } сейчас слишком много запросов.
model-refused = Сервер модели { $name } отклонил запрос (ошибка { $status }).
model-silent = Модель { $name } молчит уже { $seconds } с, ожидание прервано.
model-broke-off = Модель { $name } прервалась, не закончив работу.
model-no-memory = Для { $name } не хватает памяти. Выберите модель поменьше командой `/model` или уменьшите `CHANCERY_CONTEXT_TOKENS`.
model-prompt-too-long = Текст слишком длинный: { $name } не может прочитать его за один раз.
model-blocked = Фильтр содержимого у поставщика { $name } заблокировал этот запрос.
model-blind = Модель { $name } не видит изображений, а гадать я ей не дам. Владелец может назначить на роль `vision` модель, которая их видит: `CHANCERY_ROLE_MODELS=vision=ollama:ИМЯ`.
model-sight-unknown = Сервер модели { $name } не сообщает, видит ли она изображения, а гадать я ей не дам. Владелец может назначить на роль `vision` её или другую модель, которая их видит: `CHANCERY_ROLE_MODELS=vision={ $name }`.
model-empty = Модель вернула пустой ответ.
model-garbled = Ответ модели невозможно прочитать.
model-loop = Модель зациклилась, поэтому её ответ отброшен.

## Установка и загрузка

model-hardware-gpu = Найдена видеокарта { $gpu }, видеопамять — { $vram } ГБ.
model-hardware-apple = Найден процессор Apple Silicon, память — { $ram } ГБ.
model-hardware-cpu = Подходящей видеокарты нет, модель будет работать на процессоре. Оперативная память — { $ram } ГБ.
model-hardware-old-driver = Найдена видеокарта { $gpu }, но у её драйвера версия { $driver }, а Ollama нужна не ниже { $needed }. Пока драйвер не обновлён, модель работает на процессоре. Оперативная память — { $ram } ГБ.
model-install = Устанавливаю сервер моделей Ollama ({ $size }) в { $folder }.
model-installing = Устанавливается сервер моделей Ollama.
model-install-failed = Не удалось установить Ollama: загрузка с conda-forge не прошла. Проверьте подключение или установите Ollama сами и перезапустите программу.
model-no-build = На conda-forge нет сборки Ollama для этого компьютера. Установите Ollama сами или укажите облачную модель в `CHANCERY_MODEL` и перезапустите программу.
model-no-gpu-build = Не удалось установить сборку Ollama для этой видеокарты и драйвера, модель будет работать на процессоре.
model-start-failed = Сервер Ollama не запустился. Его журнал: { $log }.
model-not-ready = Модель ещё не готова. { $status }
model-fetching = Готовлюсь к загрузке { $name }.
model-download-size = { $name }: нужно загрузить { $size }.
model-download-question = Загрузить сейчас?
model-asking = Загрузка { $name } ждёт подтверждения в терминале, где запущена Chancery.
model-declined = Загрузка { $name } отклонена. Перезапустите Chancery, чтобы ответить заново, или выберите другую модель: `/model ИМЯ all`. Команды, которым модель не нужна, работают.
model-download-label = Загрузка { $name }
model-downloading = Загружается { $name }: { $percent }% из { $size }.
model-download-failed = Загрузка { $name } прервалась. Следующая попытка продолжит её с того же места.
model-download-damaged = Файл модели { $name } пришёл повреждённым и удалён. Следующая попытка загрузит его заново.
model-no-room = Для { $name } нужно { $needed } на диске, а свободно только { $free }. Освободите место или перенесите `CHANCERY_HOME` на диск побольше.
model-server-disk-full = При загрузке { $name } у Ollama закончилось место на диске.
model-disk-error = Не удалось подготовить модель: { $reason }.
model-preparation-failed = Не удалось подготовить модель. Подробности — в журнале.
model-library-unreachable = Модель { $name } не установлена, а библиотека моделей Ollama недоступна.
model-falling-back = Лучше всего сюда подходит { $name }, но библиотека моделей Ollama недоступна. Ищу замену на Hugging Face.
model-nothing-reachable = Не удалось загрузить модель ни из библиотеки Ollama, ни с Hugging Face. Проверьте подключение либо задайте `OLLAMA_HOST` или `CHANCERY_MODEL`.
model-hub-unreachable = Hugging Face недоступен.
model-hub-refused = Hugging Face не отдаёт { $name }. Проверьте название; для закрытой модели нужен `HF_TOKEN`.
model-no-weights = У { $name } нет весов в формате safetensors. Если там файлы GGUF, попробуйте ollama:hf.co/{ $repository }.
model-unknown-format = Модель { $name } не предназначена для диалога, либо её формат диалога не поддерживается.
model-importing = Импортирую { $name } в Ollama. Это делается один раз и может занять несколько минут.
model-import-failed = Не удалось импортировать { $name } в Ollama: { $reason }

## Что используется

model-named = Модель: { $name }.
model-local = Модель: { $name }. Она работает на этом компьютере, облачным моделям текст не передаётся.
model-here = Модель: { $name }. Она работает на этом компьютере.
model-on-hosts = Модель: { $name }. Текст покидает этот компьютер: он отправляется на серверы, указанные ниже.
model-host-loaded = { $address }: модель загружена, на видеокарте — { $percent }%.
model-host-ready = { $address }: сервер готов загрузить модель.
model-host-lacks = { $address }: этой модели там нет, поэтому сервер для неё не используется.
model-host-rests = { $address }: запросы заканчивались ошибкой, поэтому пока работают другие серверы.
model-host-down = { $address }: сервер не отвечает. Когда ответит, он снова получит работу.
model-on-host = { $address }: { $what }
doctor-fix-host-lacks = Установите { $tag } на этот сервер: для модели из библиотеки — командой ollama pull. Перезапуск не нужен.
model-roles = Роли: { $roles }
model-local-server = Модель: { $name }, с сервера { $address } на этом компьютере.
model-remote = Модель: { $name }. Текст покидает этот компьютер: он отправляется на сервер { $address }.
model-in-cloud = Модель: { $name }. Текст покидает этот компьютер: он отправляется в облако { $company }.
model-on-gpu = На видеокарте — 100% модели.
model-split = На видеокарте — { $percent }% модели; остальное считает процессор, а это намного медленнее.
model-on-cpu = На видеокарте — 0% модели: её считает процессор, поэтому ответы будут медленными.
model-window-differs = Сервер загрузил её с другим окном контекста: { $loaded } вместо { $wanted }.
model-weak = Это маленькая и слабая модель. Она справляется с простым английским, плохо пишет по-русски и выдумывает факты. Проверяйте всё, что она предлагает.
model-tiny = Это крошечная и очень слабая модель. С ней видно, что Chancery работает, но её текст часто бессмыслен. Для настоящих документов она не годится.
model-better = Сейчас можно загрузить модель намного лучше: { $name } ({ $size }). Чтобы перевести на неё все чаты, отправьте `/model { $name } all`.

## Ключи

model-key = Ключ № { $position } из { $setting }
model-keys = Ключей готово к работе: { $ready } из { $total }.
model-key-dropped = { $key } отклонён поставщиком и больше не используется. Замените или удалите его и перезапустите программу.
model-key-barred = { $key } не даёт доступа к { $name }. Для этой модели он теперь используется, только если других свободных ключей нет.
model-key-rests = { $key } исчерпал лимит запросов и не используется { $until }.
model-keys-resting = К модели { $name } сейчас слишком много запросов: лимит исчерпан { $until }.
model-until = до { $time } ({ $zone })
model-forbidden = Поставщик не даёт доступа к { $name }. Проверьте тариф, баланс и регион учётной записи.
doctor-fix-keys = Проверьте этот ключ в кабинете поставщика. Ключи нумеруются с 1, в порядке списка.

## Запасная модель

model-fallback = Запасная модель — на случай, если основная не может ответить. { $where }
model-fallback-unused = Запасная модель { $name } облачная, поэтому модель, выбранную командой `/model`, она не заменяет.
model-cannot-see = Модель { $name } не видит изображений.
doctor-fix-vision = Назначьте в CHANCERY_ROLE_MODELS на роль vision модель, которая видит изображения.

## Что говорит `chancery doctor`

doctor-ollama = Ollama отвечает по адресу { $address }.
doctor-ollama-old = Ollama { $version } по адресу { $address } молча обрезает слишком длинный запрос.
doctor-fix-ollama-old = Обновите её до версии { $version } или новее.
doctor-fix-ollama = Запустите её командой `ollama serve` или исправьте `OLLAMA_HOST`.
doctor-no-ollama = Ollama пока не запущена и не установлена.
doctor-no-model = Модель не указана, а в Ollama пока нет ни одной подходящей.
doctor-fix-first-start = `chancery run` скачает всё нужное. Либо укажите в `OLLAMA_HOST` и `CHANCERY_MODEL` то, что у вас уже есть.
doctor-model-absent = В Ollama нет модели { $name }.
doctor-fix-pull = Проверьте название и выполните ollama pull { $tag } либо запустите `chancery run`: он скачает её сам.
doctor-fix-download = Проверьте название; `chancery run` скачает её сам.
doctor-model-answers = Модель { $name } ответила за { $seconds } с.
doctor-fix-key = `chancery setup` спросит ключ, проверит его и сохранит.
doctor-fix-model = Проверьте `CHANCERY_MODEL` и адрес сервера модели. Модель, выбранная в чате командой `/model NAME all`, важнее настройки.
doctor-fix-model-down = Проверьте сервер модели, его журнал и сеть, затем повторите.
doctor-fix-poor = Попробуйте её в `chancery chat`. Если там то же самое, выберите другую модель.
doctor-fix-weak = Укажите модель покрупнее в `CHANCERY_MODEL` или отправьте `/model NAME all`.
doctor-fix-split = Уменьшите `CHANCERY_CONTEXT_TOKENS`, выберите модель поменьше или закройте другие программы, занимающие видеокарту.
doctor-fix-cpu = Если на сервере есть видеокарта, проверьте драйвер (`nvidia-smi`), а Docker запускайте с `--gpus all`. Без неё быстрее работает небольшая модель.
doctor-window = Размер окна в токенах: { $wanted }; модель допускает { $own }.
doctor-window-unknown = Размер окна в токенах: { $wanted }; сколько допускает модель, сервер не сообщает.
doctor-window-over = В `CHANCERY_CONTEXT_TOKENS` указано { $wanted }, но модель допускает только { $own }.
doctor-fix-window = Укажите в `CHANCERY_CONTEXT_TOKENS` { $own } или выберите модель с окном побольше.
doctor-window-loaded = Модель загружена с окном { $loaded }.
doctor-fix-loaded = Сервер и прокси перед ним должны принимать `num_ctx`, равный { $wanted }; иначе укажите в `CHANCERY_CONTEXT_TOKENS` { $loaded }.
doctor-window-reloaded = Модель была загружена с окном { $loaded }, а не { $wanted }, и её пришлось перезагрузить.
doctor-fix-reloaded = Если этой моделью пользуется другая программа, задайте и ей окно { $wanted }, иначе они будут перезагружать модель по очереди.
