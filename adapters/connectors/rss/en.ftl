about-rss-read = The latest entries of a feed.
about-rss-source = The feed { $name }

rss-unknown = There is no such feed. There are: { $names }.
rss-not-a-feed = The address of “{ $name }” does not give a whole RSS or Atom feed.
