console-hint = Ctrl-C останавливает ответ, Ctrl-D — выход.
console-yes-no = { $question } [Д/н]
