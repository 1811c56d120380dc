transcript-not-vtt = Это не расшифровка в формате WebVTT: в ней нет строк вида `00:00:01.000 --> 00:00:04.000`. Скачайте расшифровку как файл .vtt.
transcript-empty = В расшифровке нет ни слова.
transcript-too-large = Расшифровка больше { $megabytes } МБ.
transcript-none = В { $service } нет расшифровки этой встречи. Её нужно включить во время встречи, а готова она бывает через несколько минут после окончания.
transcript-earlier = По этой ссылке в { $service } есть только более ранняя встреча. Расшифровка нынешней появится через несколько минут после окончания, если её включали.
transcript-not-ready = { $service } ещё готовит расшифровку. Повторите запрос через несколько минут после окончания встречи.

transcript-unanswered = Расшифровка из { $service } не получена. { $cause }
transcript-busy = { $service } ограничивает число запросов. Повторите через { $seconds } с.
transcript-down = В { $service } сбой (HTTP { $status }). Повторите позже.
transcript-garbled = Ответ { $service } не удалось разобрать. Если адрес сервиса меняли в настройках, владельцу стоит его проверить.
transcript-elsewhere = За продолжением списка { $service } отсылает к другому серверу. Токен туда не передаётся, поэтому ничего не прочитано.
transcript-refused = { $service } отклонил запрос (HTTP { $status }). Владельцу нужно проверить `{ $prefix }_API_URL`.
transcript-unauthorized = { $service } не принимает даже новый токен. Владельцу нужно проверить `{ $prefix }_API_URL` и разрешения приложения.

transcript-sign-in = Доступ к { $service } истёк или отозван. Владельцу нужно указать новый токен в `{ $prefix }_REFRESH_TOKEN`; как его получить, сказано в docs/transcripts.md.
transcript-client = { $service } не узнаёт приложение. Владельцу нужно проверить `{ $prefix }_CLIENT_ID` и `{ $prefix }_CLIENT_SECRET`.
transcript-secret-expired = Срок действия секрета приложения для { $service } истёк. Владельцу нужно указать новый в `{ $prefix }_CLIENT_SECRET`.
transcript-public-client = Этот токен обновления работает без секрета. Владельцу нужно убрать `{ $prefix }_CLIENT_SECRET`.
transcript-consent = Приложению ещё не дано согласие. Администратор даёт его в Microsoft Entra, в разделе «Разрешения API».
transcript-tenant = Microsoft не знает такой организации. Владельцу нужно проверить `CHANCERY_TEAMS_TENANT`.
transcript-denied = { $service } отказал во входе ({ $code }). Владельцу нужно проверить настройки `{ $prefix }_…`.

transcript-meet-unset = Google Meet не подключён. Владельцу нужно задать `CHANCERY_MEET_CLIENT_ID`, `CHANCERY_MEET_CLIENT_SECRET` и `CHANCERY_MEET_REFRESH_TOKEN`; подробности в docs/transcripts.md. Файл .vtt можно прислать и без этого.
transcript-meet-unknown = У подключённого аккаунта Google нет встречи { $code }. Ему видны только встречи, которые он сам организовал за последние 30 дней.
transcript-meet-disabled = В проекте Google Cloud, где создано приложение, выключен Google Meet REST API. Владельцу нужно его включить.
transcript-meet-scope = У токена Google нет разрешения `meetings.space.readonly`. Владельцу нужно указать в `CHANCERY_MEET_REFRESH_TOKEN` токен с этим разрешением.
transcript-meet-forbidden = У подключённого аккаунта Google нет доступа к этой встрече. Попросите расшифровку у организатора.

transcript-teams-unset = Microsoft Teams не подключён. Владельцу нужно задать `CHANCERY_TEAMS_TENANT`, `CHANCERY_TEAMS_CLIENT_ID`, а также `CHANCERY_TEAMS_REFRESH_TOKEN` или `CHANCERY_TEAMS_CLIENT_SECRET`; подробности в docs/transcripts.md. Файл .vtt можно прислать и без этого.
transcript-teams-personal = Microsoft отдаёт программам расшифровки только рабочих и учебных встреч Teams, но не личных. Пришлите файл .vtt.
transcript-teams-user = В этой ссылке не указан организатор. Возьмите длинную ссылку из приглашения или попросите владельца задать `CHANCERY_TEAMS_USER`.
transcript-teams-unknown = Microsoft Teams не находит эту встречу. Проверьте ссылку; кроме того, примерно через 60 дней встреча становится недоступна. Вместо ссылки подойдёт файл .vtt из Teams.
transcript-teams-uninvited = Подключённой учётной записи Microsoft эта встреча недоступна: её не приглашали или встречу проводила другая организация. Попросите у организатора файл .vtt.
transcript-teams-unscheduled = Microsoft Graph не выдаёт расшифровку этой встречи, потому что её нет в календаре. Вместо ссылки подойдёт файл .vtt из Teams.
transcript-teams-disabled = Организация закрыла программам доступ к расшифровкам. Администратор может открыть его в центре администрирования Teams: Meetings → Meeting settings → Transcript API access.
transcript-teams-policy = У приложения нет политики доступа к встречам этого организатора. Администратор Teams назначает её командой `Grant-CsApplicationAccessPolicy`; она вступает в силу в течение 30 минут.
transcript-teams-forbidden = Microsoft Graph отказал в доступе. Приложению нужны разрешения `OnlineMeetingTranscript.Read.All` и `OnlineMeetings.Read` (без токена обновления — `OnlineMeetings.Read.All`) и согласие администратора.
