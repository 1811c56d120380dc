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

retry-some-left = Requests that still wait, because of the limit per minute: { $count }.
too-fast = You have reached the limit of messages a minute, { $limit }. I will take more in { $seconds } s. Until then requests wait for `/retry`, but a command that changes something has to be sent again.
too-long = A message can have up to { $limit } characters. Send a longer text as a file, with the caption `/import`.
edit-of-piece = That message came in several pieces, and I cannot follow an edit of one. Send the whole of it again.
answer-to-edit = _(An answer to your edited message.)_ `/branches`
branches-none = We have not talked here yet.
branch-line = { $number }. “{ $words }”, { $count ->
        [one] one message
       *[other] { $count } messages
    }{ $current ->
        [yes] {" "}— **current**
       *[no] {""}
    }
branch-unknown = There is no branch with that number.
branch-opened =
    We are on branch { $number }, which began with “{ $first }”. Its last message:
    { $last }
command-branches = List the conversation's branches, or go back to one
button-branches = Branches

retry-nothing = No request is waiting to be retried.
stopped-kept =
    { $count ->
        [0] There is nothing to stop.
        [one] Your kept request is dropped.
       *[other] Your { $count } kept requests are dropped.
    }
work-stopped = Not finished; nothing was changed.

conversation-new = A new conversation has started. Your documents are as they were.
question-shortened = _(Your message of { $characters } characters is too long for the model's window: it read only the beginning and the end. A long document goes in with `/import`.)_
history-shortened = _(I could not summarize our earlier conversation, so the model saw only parts of it this time. Every message is still stored.)_
summary-cut-off = The summary reached its length limit.
command-new = Start a new conversation
command-stop = Stop the answer being written
command-retry = Run failed requests again, or ask for another answer

picture-retry = That answer was about a picture, which is not stored. Send it again, or ask about the latest one with `/look QUESTION`.

retry-forgotten = That message has been forgotten, so the model will not see it again. Write it anew if you want an answer.
