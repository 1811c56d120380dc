console-hint = Ctrl-C stops an answer; Ctrl-D leaves.
console-yes-no = { $question } [Y/n]
