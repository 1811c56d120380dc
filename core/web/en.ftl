command-web = Open the web page: the conversation's graph, and the document
command-web-logout = Sign out of the web page on every device
web-usage = `/web` gives you a link to the page. `/web logout` signs you out of it on every device.
web-link = Your link to this chat's page:
web-link-of-group = Your link to the page of the group in which you asked:
web-link-terms = It works once, within { $minutes } minutes. Do not pass it on: whoever opens it acts as you.
web-link-local = It opens only on the machine that the bot runs on. For other devices, the owner sets `CHANCERY_WEB_URL`.
web-link-sent = I have sent you the link privately. If nothing has come, write to me in a private chat first, then send `/web` here again.
web-already-here = You are on the page already. For a new link, send `/web` in the chat itself.
web-anonymous = A link is for one person, and you are writing in the group's name. Send `/web` as yourself.
web-signed-out = You are signed out of the web page on every device.
web-done-on-page = **{ $name }**, on the web page: { $words }
web-not-served = { $trouble ->
        [off] The web page is switched off. The owner can switch it on by removing `CHANCERY_WEB_LISTEN=off`.
        [unbuilt] This installation has no web page: building it needs Node.js, which was missing or failed. The owner can install Node.js 22.12 or newer with npm, then run `make page` in the clone or install Chancery again.
        [taken] The web page cannot listen on { $address }: { $cause }. The owner can free that address, or set another in `CHANCERY_WEB_LISTEN`.
       *[silent] The process that serves the web page does not answer. Try again in a minute.
    }
