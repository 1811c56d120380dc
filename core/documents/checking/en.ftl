check-duplicate-number = The number { $number } is used twice.
check-gap = The numbering jumps from { $previous } to { $number }.
check-late-start = The numbering starts at { $number }.
check-disorder = { $number } is out of order: it comes after { $previous }.
check-dead-reference = “{ $words }” refers to { $cited }, which is not in the document.
check-stray-reference = “{ $words }” refers to { $cited }, which is not in the document. If another act is meant, name it.
check-repealed-reference = “{ $words }” refers to { $cited }, which is repealed.
check-wrong-caption = “{ $words }” calls { $cited } “{ $caption }”, but its title is “{ $title }”.
check-undefined-term = “{ $name }” is capitalised like a term but is not defined{ $count ->
        [one] .
       *[other] {" "}({ $count } uses).
    }
check-unused-term = “{ $name }” is defined but never used.
check-twice-defined = “{ $name }” is defined again; the first definition begins “{ $first }”.
check-banned-word = “{ $words }” is banned in this document.
check-too-deep = Clauses are nested { $depth } levels deep; the limit is { $limit }.
check-empty = There is no text here.
check-blank = A blank is not filled in: “{ $words }”.
check-number-mismatch = The words say { $spelled } but the digits say { $digits }: “{ $words }”.
check-required-word = The house style requires “{ $words }”, which occurs nowhere.
check-preferred-word = Write “{ $wanted }”, not “{ $words }”.
check-long-sentence = A sentence has { $count } words; the limit is { $limit }: “{ $words }”
check-topic-missing = The playbook requires a provision on “{ $topic }”, and none was found.
check-must-say = On “{ $topic }” the playbook requires the words “{ $words }”.
check-must-not-say = On “{ $topic }” the playbook rules out “{ $words }”.
check-limit = On “{ $topic }” the playbook allows { $side ->
        [least] no less
       *[most] no more
    } than { $limit }: “{ $words }”
