check-duplicate-number = Номер { $number } использован дважды.
check-gap = Пропуск в нумерации: после { $previous } идёт { $number }.
check-late-start = Нумерация начинается с { $number }.
check-disorder = Нарушен порядок номеров: { $number } стоит после { $previous }.
check-dead-reference = Ссылка «{ $words }» никуда не ведёт: в документе нет { $cited }.
check-stray-reference = Ссылка «{ $words }» ведёт на номер { $cited }, которого в документе нет. Если имеется в виду другой акт, назовите его.
check-repealed-reference = Ссылка «{ $words }» ведёт к положению { $cited }, которое утратило силу.
check-wrong-caption = В ссылке «{ $words }» указано название «{ $caption }», а заголовок { $cited } — «{ $title }».
check-undefined-term = «{ $name }» пишется с заглавной буквы, как термин, но определения нет{ $count ->
        [1] .
       *[other] {" "}(употреблений: { $count }).
    }
check-unused-term = Термин «{ $name }» определён, но нигде не используется.
check-twice-defined = Термин «{ $name }» определён повторно; первое определение: «{ $first }».
check-banned-word = «{ $words }» входит в список запрещённых слов этого документа.
check-too-deep = Уровней вложенности: { $depth }, а допускается не более { $limit }.
check-empty = Здесь нет текста.
check-blank = Не заполнено: «{ $words }».
check-number-mismatch = Прописью указано { $spelled }, а цифрами — { $digits }: «{ $words }».
check-required-word = В тексте нет обязательных слов «{ $words }».
check-preferred-word = Вместо «{ $words }» следует писать «{ $wanted }».
check-long-sentence = Слов в предложении: { $count }, а допускается не более { $limit }: «{ $words }»
check-topic-missing = Не найдено положение по обязательной теме «{ $topic }».
check-must-say = Позиция по теме «{ $topic }» требует слов «{ $words }».
check-must-not-say = Позиция по теме «{ $topic }» не допускает слов «{ $words }».
check-limit = Позиция по теме «{ $topic }» — { $side ->
        [least] не менее
       *[most] не более
    } { $limit }: «{ $words }»
