about-rss-read = Последние записи ленты.
about-rss-source = Лента { $name }

rss-unknown = Такой ленты нет. Есть: { $names }.
rss-not-a-feed = По адресу ленты «{ $name }» нет целой ленты RSS или Atom.
