account-dropped = { $host } closed the connection.

email-server = { $setting } should look like { $protocol }s://HOST or { $protocol }://HOST:PORT, without a user or password.
email-one-address = `CHANCERY_EMAIL_ADDRESS` should hold one address.
email-authorities = No certificates can be read from { $file }, which `CHANCERY_EMAIL_CA_FILE` names.
email-certificate = The certificate of { $host } is not trusted: { $cause }. For an authority of your own, set `CHANCERY_EMAIL_CA_FILE`.
email-handshake = No TLS connection could be made to { $host }. If that port expects STARTTLS, write `imap://` or `smtp://`.
email-no-tls = { $host } offers no encryption, so nothing is sent to it. To do without, write `imap+plain://` or `smtp+plain://`.
email-login = { $host } rejects the user name or the password. Many providers need an app password in `CHANCERY_EMAIL_PASSWORD`.
email-busy = { $host } is not letting anyone log in just now. Try later.
email-folder = There is no folder “{ $folder }”. There are: { $folders }.
email-id = “{ $id }” is not an email's id. `email.search` gives each in square brackets.
email-gone = The email { $id } is no longer there, or its folder has been renumbered. Search for it again.
email-page = That email has no such page. Its last is { $pages }.
email-no-imap = Replying needs `CHANCERY_EMAIL_IMAP`. Nothing was sent.
email-recipients = “{ $text }” is not an email address, or several with commas between.
email-crowd = An email may go to at most { $most } addresses. Nothing was sent.
email-subject = The subject must be one line of plain text. Nothing was sent.
email-unsent = { $host } did not take the email, so nothing was sent: { $said }

about-email-search = List the newest emails, optionally those with some words or from some sender.
about-email-read = Read an email, by its id from email.search.
about-email-inbox = Unread mail
about-email-send = Send an email, or a reply to one.
