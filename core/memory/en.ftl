command-remember = Remember a fact in this chat
command-recall = Find what is remembered
command-forget = Forget a fact, or everything
command-memory = Show what is remembered
command-memory-restore = Make an outdated fact current again
command-note = Save a note
command-notes = List the notes
command-card = Show or add to a person's or an organisation's card
command-cards = List the people and organisations known
step-recall = `recall: QUESTION` finds what this chat remembers about it, and calls no model.

button-forget = Forget
button-forget-these = Forget all of these
button-forget-all = Yes, forget everything
button-memory = Memory
button-cards = Cards
button-fact-restore = It is still true

remember-usage = Say what to remember, or reply to a message: `/remember The rent is due on the 5th`
note-usage = Write the note after the command: `/note Ask the landlord about parking`
remember-too-long = That is more than { $limit } characters, so it is not stored. Split it, or send it as a document with `/import`.
remembered = { $kind ->
        [note] The note is saved.
        [card] Added to the card.
       *[told] Remembered.
    }
remembered-already = I already remember that.
remembered-in-group = Everyone in this chat can recall it.

fact-source = { $kind ->
        [note] note
        [card] card
        [heard] from the conversation
        [reflection] my own summary of
       *[told] told to remember
    }
fact-outdated = outdated, replaced by { $label }
fact-merged = a repeat of { $label }
fact-reworded = outdated: its message was edited
fact-message = The message: “{ $text }”
fact-unknown = This chat's memory has no { $label }.
fact-not-yours = { $label } came from { $name }. Only they or an owner can forget or change it.
fact-restored = It counts as current again.
restore-fact-usage = Name the fact: `/memory restore M12`

recall-usage = Say what to look for: `/recall when is the rent due`
recall-nothing = I remember nothing about that in this chat.
recall-said = It is not among the facts, but this was said here:
memory-title = **Remembered in this chat: { $count }**
memory-empty = Nothing is remembered in this chat. Try `/remember The rent is due on the 5th`.
memory-usage = `/memory LABEL` shows one in full, `/recall QUESTION` searches, `/forget LABEL` forgets, and `/cards` lists people and organisations.
memory-page = Page { $page } of { $count }. For another: `/{ $command } NUMBER`
notes-title = **Notes: { $count }**
notes-empty = There are no notes in this chat. `/note TEXT` saves one.

forget-usage = Say what to forget: `/forget M12`, `/forget WORDS` or `/forget all`.
forget-nothing = I remember nothing like “{ $words }”, so nothing was forgotten.
forget-which = Nothing is forgotten yet. Which do you mean?
forget-said = Nothing is forgotten yet. That is not among the facts, but it was said here (sentences: { $count }). To keep it from the model: `/forget said { $words }`
forget-none-yours = Nothing that this chat remembers came from you.
forget-all-ask = Forget everything in this chat? Its facts, notes and cards ({ $count }) go for good, and the model will not see the earlier conversation again. Documents stay. To confirm: `/{ $command }`
forget-own-ask = Forget all the facts, notes and cards that came from you in this chat ({ $count })? It cannot be undone. To confirm: `/{ $command }`
forgotten = Forgotten:
forgotten-more = And { $count } more.
forgotten-derived = Repeats and summaries that went with it: { $count }.
forgotten-history = Earlier messages that the model will no longer see, in whole or in part: { $count }. They stay in the chat's history.
forgotten-alike = These say something similar, and are still remembered:
forgotten-all = Everything is forgotten, and the conversation starts afresh. Earlier messages stay in the chat's history, but the model will not see them.

card-usage = `/card NAME` shows a card. `/card person NAME: DETAILS` or `/card org NAME: DETAILS` adds to one.
card-unknown = I know nobody called “{ $name }” in this chat. To start a card: `/card person NAME: DETAILS` or `/card org NAME: DETAILS`
card-which = Which do you mean: { $names }?
card-title = **{ $name }**{ $sort ->
        [person] { " " }· person
        [organisation] { " " }· organisation
       *[other] { "" }
    }
card-line = • { $name }{ $sort ->
        [person] { " " }· person
        [organisation] { " " }· organisation
       *[other] { "" }
    } · facts: { $count }
card-relations = Relations: { $relations }
card-linked = Linked with: { $names }
card-namesakes = See also: { $names }
cards-title = **Cards**
cards-none = No people or organisations are known in this chat. To start a card: `/card person NAME: DETAILS` or `/card org NAME: DETAILS`
