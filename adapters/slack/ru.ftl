slack-setup-about = Установите приложение и возьмите токен бота в разделе OAuth & Permissions. В разделе Basic Information создайте токен приложения с правом connections:write, а для режима HTTP возьмите там же Signing Secret.
slack-setup-manifest = Для Slack вставьте этот манифест на api.slack.com/apps (Create New App, From a manifest):
slack-setup-token = Токен бота, xoxb-…
slack-setup-second = Токен приложения, xapp-…, или Signing Secret

slack-app-about = Готовит и ведёт длинные документы вместе с вашей командой.
slack-command-about = Подготовка, проверка и выгрузка документов
slack-name-unfit = Название приложения Slack должно содержать от 1 до { $limit } символов.
slack-url-unfit = Адрес для запросов Slack выглядит так: https://example.org/slack/events

slack-typing = думает…
slack-recording-late = Сейчас не удаётся записать ваш запрос, но я буду пробовать снова. Если ответа не будет, повторите его позже.
slack-not-recorded = Не удалось записать этот запрос. Если ответа не будет, отправьте его ещё раз:
slack-answer-for = Это ответ на вашу команду в { $channel }, куда я не могу писать. Пригласите меня туда, чтобы получать ответы в канале.
slack-type-there = Вместо кнопок введите там:
slack-file-in-private = Сюда я не могу загружать файлы, поэтому { $name } отправлен вам в личные сообщения.
slack-form-busy = Сейчас не удаётся прочитать документы. Попробуйте чуть позже.
slack-form-stale = Не удалось подтвердить, что вы всё ещё в том канале. Скопируйте свой текст и откройте там эту форму заново.

slack-home-stranger = Я работаю только с теми, кого допустил владелец. Напишите мне на вкладке **Сообщения**, чтобы получить код доступа.
slack-home-private = В вашей переписке со мной
slack-home-channel = В канале { $channel }; ответы на кнопки придут туда
slack-home-answered-private = Ответ — на вкладке «Сообщения».
slack-home-answered = Ответ — в канале { $channel }.
slack-home-unchecked = Slack не сообщил, в каких каналах вы состоите, поэтому их документы не показаны. Разрешения приложения проверяет `chancery doctor`.

slack-bot-token-fine = Slack принимает токен бота @{ $user } в пространстве { $team }.
slack-bot-token-refused = Slack не принимает SLACK_BOT_TOKEN ({ $cause }).
slack-bot-token-personal = В SLACK_BOT_TOKEN указан не токен бота.
slack-bot-token-fix = На api.slack.com/apps откройте раздел приложения OAuth & Permissions, установите приложение в пространство и запишите Bot User OAuth Token (начинается с xoxb-) в SLACK_BOT_TOKEN.
slack-app-token-fine = Slack принимает токен приложения для Socket Mode.
slack-app-token-refused = Slack не принимает SLACK_APP_TOKEN ({ $cause }).
slack-app-token-fix = На api.slack.com/apps включите Socket Mode, создайте в разделе Basic Information токен приложения с разрешением connections:write (начинается с xapp-) и запишите его в SLACK_APP_TOKEN.
slack-unreachable = Не удалось проверить { $setting } в Slack ({ $cause }).
slack-unreachable-fix = Проверьте сеть, HTTPS_PROXY и CHANCERY_SLACK_API_URL и повторите через минуту.
slack-scopes-fine = У приложения Slack есть все нужные разрешения.
slack-scopes-missing = Приложению Slack не хватает разрешений: { $scopes }.
slack-scopes-wanted = У приложения Slack нет разрешений { $scopes }, поэтому на главной вкладке не будет документов из каналов.
slack-scopes-unknown = Slack не сообщил разрешения приложения.
slack-scopes-fix = Вставьте вывод `chancery setup --manifest` на странице приложения App Manifest и переустановите приложение.
slack-http-fine = Запросы Slack принимаются по адресу { $address }{ $path }. Верен ли SLACK_SIGNING_SECRET, покажет только запрос от Slack.
slack-no-way-in = Slack не может связаться с ботом: не заданы ни SLACK_APP_TOKEN, ни SLACK_SIGNING_SECRET.
slack-no-way-in-fix = Задайте SLACK_APP_TOKEN для Socket Mode или SLACK_SIGNING_SECRET (раздел приложения Basic Information) для режима HTTP.

home-waiting = Требуют вашего внимания
home-documents = Документы
home-empty = У вас пока нет документов. Создайте новый или пришлите мне файл на вкладке **Сообщения**: я предложу его загрузить.
home-more = Не показано документов: { $count }. Полный список в каждом чате: `/doc list`
