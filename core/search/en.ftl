command-find = Find sections by their words and meaning
find-usage = Say what to look for: `/find notice of termination`
find-nothing = Nothing like that was found in “{ $title }”. Try other words.
find-place = **{ $name }** · { $clause }
search-words-only = Search goes by words alone for now. { $reason }
search-indexing = Reading { $count } passages for search by meaning. The next question on this file will be quicker.
