message-unknown = That message is not in this conversation, so nothing was asked. Choose another, and send your words again.
answer-to-reply = _(This goes on from the answer that you replied to.)_ `/branches`
answer-again = _(Another answer to “{ $words }”.)_ `/branches`
retry-unknown = This conversation has no answer with that number. `/retry` alone asks for the last one again.
retry-not-yours = Only the person who asked can have that answered again. To go on from it yourself, reply to it.
retry-not-answer = That message is not an answer in this conversation, so I cannot repeat it. To redo a proposal, use `/revise`.
retry-failed = The conversation is as it was.

branches-hint = An edit, a reply to an older answer, Retry or `/new` starts a branch. To go back to one: `/branches NUMBER`
left-unanswered = { $count ->
        [1] “{ $words }” was still waiting for an answer, and is dropped. Send it again if it belongs here.
       *[other] { $count } messages, from “{ $words }” on, were still waiting for an answer, and are dropped. Send again those that belong here.
    }
branches-earlier = Earlier branches, which open by their numbers too: { $count }.
picture-person = Person
picture-model = Model
picture-current = current
picture-gap = { $count } more messages
picture-hidden = Earlier branches not shown: { $count }

chats-title = **Conversations**
chats-found = **Conversations with “{ $words }”**
chats-line = { $number }. { $title } — { $count ->
        [one] one message
       *[other] { $count } messages
    }, { $when }{ $state ->
        [current] {" "}— **current**
        [thread] , in a thread
        [chat] , in the main chat
       *[past] {""}
    }
chats-more = Older ones: `/chats page { $page } { $words }`
chats-how = `/chats open NUMBER` goes back to one. Also `/chats find WORDS` and `/chats rename NUMBER NAME`.
chats-not-found = No conversation here has “{ $words }”.
chats-no-page = The list has no such page.
chats-find-usage = Add the words to look for: `/chats find WORDS`
chats-unknown = There is no conversation with that number.
chats-rename-usage = Add the conversation's number and its new name: `/chats rename NUMBER NAME`
chats-name-too-long = A name can have at most { $limit } characters.
chats-renamed = Conversation { $number } is now called “{ $title }”.
chats-opened =
    We are back in conversation { $number }, “{ $title }”. Its last message:
    { $last }
chats-opened-elsewhere = “{ $title }” goes on where it was held, in its own thread or the main chat. I have written there.
button-chats = Conversations
button-newer = ‹ Newer
button-older = Older ›

command-chats = List past conversations
command-chats-page = Show a later page of that list, or of a search
command-chats-find = Search past conversations
command-chats-open = Go back to a conversation
command-chats-rename = Give a conversation a name
