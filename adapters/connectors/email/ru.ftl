account-dropped = { $host } разорвал соединение.

email-server = В { $setting } нужен адрес вида { $protocol }s://HOST или { $protocol }://HOST:PORT, без имени и пароля.
email-one-address = В `CHANCERY_EMAIL_ADDRESS` должен быть один адрес.
email-authorities = Не удалось прочитать сертификаты из файла { $file }, указанного в `CHANCERY_EMAIL_CA_FILE`.
email-certificate = Сертификат { $host } не прошёл проверку: { $cause }. Свой удостоверяющий центр укажите в `CHANCERY_EMAIL_CA_FILE`.
email-handshake = Не удалось установить TLS-соединение с { $host }. Если на этом порту работает STARTTLS, напишите `imap://` или `smtp://`.
email-no-tls = { $host } не поддерживает шифрование, поэтому ему ничего не передано. Чтобы обойтись без шифрования, напишите `imap+plain://` или `smtp+plain://`.
email-login = { $host } не принимает имя пользователя или пароль. Многим почтовым службам нужен пароль приложения в `CHANCERY_EMAIL_PASSWORD`.
email-busy = { $host } временно не даёт войти. Попробуйте позже.
email-folder = Папки «{ $folder }» нет. Есть такие: { $folders }.
email-id = «{ $id }» — не идентификатор письма. `email.search` показывает их в квадратных скобках.
email-gone = Письма { $id } больше нет, либо сервер перенумеровал папку. Найдите его заново.
email-page = В этом письме нет такой страницы. Последняя — { $pages }.
email-no-imap = Чтобы отвечать на письма, задайте `CHANCERY_EMAIL_IMAP`. Ничего не отправлено.
email-recipients = «{ $text }» — не адрес электронной почты и не список адресов через запятую.
email-crowd = Получателей у письма может быть не больше { $most }. Ничего не отправлено.
email-subject = Тема письма должна быть одной строкой обычного текста. Ничего не отправлено.
email-unsent = { $host } не принял письмо, ничего не отправлено: { $said }

about-email-search = Последние письма, можно с отбором по словам или отправителю.
about-email-read = Прочитать письмо по его номеру из email.search.
about-email-inbox = Непрочитанные письма
about-email-send = Отправить письмо или ответ на письмо.
