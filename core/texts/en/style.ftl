style-usage = `/style banned hereby, and/or` sets the words that `/check` forbids; `/style depth 3` sets how deep numbering may go.
style-is = Banned words: { $banned }. Levels of numbering: at most { $depth }.
command-style = Show or set what the check enforces
