style-usage =
    To change the house style:
    `/style contract` starts from a shipped one: law, policy, contract or specification
    `/style persona TEXT`, `/style tone TEXT`
    `/style fact TEXT`, `/style fact remove 2`
    `/style banned hereby, and/or`, `/style required Employee, not worker`; `add` or `remove` before the words keeps the others
    `/style depth 3`, `/style sentence 40`
    `/style position TOPIC: TEXT`, `/style position remove TOPIC`
    `/style stance counsel`, or critic, opponent, or your own words
    `none` empties a setting. `/style export` gives a TOML file; send one with the caption `/style` to load it.
style-of = House style of **{ $title }**
style-changed = The house style of **{ $title }** is now:
style-exported = The house style of **{ $title }**. Send the file with the caption `/style` to load it.
style-former = This is the style that it had before. Send the file with the caption `/style` to bring it back.
style-is = Banned words: { $banned }. Levels of numbering: at most { $depth }.
style-persona = Persona: { $text }
style-tone = Tone: { $text }
style-stance = The Expert reviews as: { $stance ->
        [counsel] house counsel
        [critic] an independent critic
        [opponent] the other side
       *[own] { $stance }
    }
style-required = Required words: { $words }.
style-sentence = Words in a sentence: at most { $limit }.
style-facts = **Facts**
style-playbook = **Playbook**
style-entry = { $number }. { $text }
style-position = { $number }. { $topic }: { $text }{ $checked ->
        [yes] {" "}_(also checked by code)_
       *[no] {""}
    }
style-manner-long = The persona and the tone take { $length } characters, and a prompt has room for about { $room }, facts included. The model will not see all of them: shorten them.
style-facts-long = The persona, tone and facts take { $length } characters, and a prompt has room for about { $room }. For each section the model gets the facts that concern it most.

style-no-entry = “{ $words }” does not name exactly one entry. `/style` lists them. Nothing was changed.
style-position-usage = Give the topic, a colon and the position: `/style position Payment: no later than 30 days after the invoice`
style-one-file = Send one style file at a time. Nothing was changed.
style-too-large = A style file may be at most { $limit } KB. Nothing was changed.
style-not-text = This is not a text file. A style is a TOML file, such as `/style export` gives. Nothing was changed.
style-empty = The style has no settings in it. Nothing was changed.
style-syntax = The style is not valid TOML at line { $line }: “{ $words }”. Each key comes once, and text goes in quotation marks: `tone = "Plain"`. Nothing was changed.
style-key-unknown = A style has no key “{ $key }”. The keys are: { $keys }. Nothing was changed.
style-key-misspelt = A style has no key “{ $key }”. Did you mean “{ $meant }”? Nothing was changed.
style-key-misplaced = “{ $key }” stands under a heading in square brackets, so it is read as part of that table. Move it to the top of the file. Nothing was changed.
style-key-twice = The style gives “{ $key }” twice. Nothing was changed.
style-key-missing = The style lacks “{ $key }”. Nothing was changed.
style-key-choice = “{ $key }” must be one of: { $choices }. Nothing was changed.
style-key-range = “{ $key }” must be a whole number from { $low } to { $high }. Nothing was changed.
style-key-type = “{ $key }” must be { $wanted ->
        [float] a number
        [bool] true or false
        [list] a list such as `["one", "two"]`
        [table] a table under a heading such as `[[playbook]]`
       *[str] text in quotation marks
    }. Nothing was changed.

command-style = Show or set the document's house style
