# What the built-in connectors' tools and sources are. Models read the English ones too.
about-web-search = Search the web: titles, addresses and snippets.
about-web-read = Read a web page, or a PDF or DOCX at an address.
about-rss-read = The latest entries of a feed.
about-rss-source = The feed { $name }
about-webhooks-source = The webhook { $name }
about-host-metrics = This machine's processor, memory, disks and largest processes.
about-host-health = This machine's full disks, low memory and overload
about-host-list = List a folder on this machine. With no path, the folders that you may use.
about-host-read = Read a text, PDF or DOCX file.
about-host-search = Find the lines of text files that hold a phrase.
about-host-write = Create or replace a text file.
about-host-run = Run a shell command in a sandbox that has the folders and no network.
about-calendar-agenda = List calendar events from today or from a day, optionally those with some words.
about-calendar-source = Events that start soon in the calendar { $name }
about-email-search = List the newest emails, optionally those with some words or from some sender.
about-email-read = Read an email, by its id from email.search.
about-email-inbox = Unread mail
about-email-send = Send an email, or a reply to one.
about-github-list = List a repository's issues and pull requests, optionally those with some words.
about-github-read = Read an issue or a pull request, with its comments.
about-github-source = Issues and pull requests of { $name }
about-github-comment = Comment on an issue or a pull request.
about-github-open-issue = Open a new issue.
about-github-open-pull = Open a pull request from the pushed branch `head` into `base`.

# What they report.
host-disk = Disk { $path }: { $percent }% used, { $free } free
host-memory = Memory: { $percent }% used, { $free } available
host-load = Load over 1, 5 and 15 minutes: { $figures } on { $cores } cores
host-size = { $unit ->
    [GB] { $count } GB
   *[MB] { $count } MB
}
calendar-span = { $first } to { $last }
calendar-all-day = { $days } all day
calendar-tentative = tentative
calendar-unknown-zone = time zone { $zone } unknown, so the time may be wrong
