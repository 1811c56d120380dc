request-crashes = I have set “{ $words }” aside: I crashed each time that I worked on it. Nothing was changed.
retry-some-left = Requests that still wait, because of the limit per minute: { $count }.
too-fast = You have reached the limit of messages a minute, { $limit }. I will take more in { $seconds } s. Until then requests wait for `/retry`, but a command that changes something has to be sent again.
too-long = A message can have up to { $limit } characters. Send a longer text as a file, with the caption `/import`.
in-queue = Number { $place } in the queue for the model. `/stop` cancels.
job-queued = Number { $ahead } in the queue: jobs take turns, a section each.
stop-not-yours = That job is { $name }'s. Only they or an owner can stop it.
decision-overtaken = Things have moved on since you wrote this, so nothing was decided. Look at the latest proposal, then say it again.

edit-not-run = I do not make changes on an edited message, since I may have acted on it already. Send it as a new one.
edit-of-piece = That message came in several pieces, and I cannot follow an edit of one. Send the whole of it again.
edit-after-draft = { $label } is already written, and may follow your first wording. Discard it and send the request again, or say what to change in it.
reply-elsewhere = The section that you replied to is not in { $title } as it stands. Open its document, or give the number.
proposal-hides-secret = A token or key was replaced with { $mark }. Saving would put that mark in the document.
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

page-of = Page { $page } of { $count }. Everything: `/{ $command } all`
import-stale = That file is already imported, or a later one has taken its place. To import it, send it again.
sample-request = /draft 2 make it shorter

button-stale = That button belongs to an earlier step. This is where we are now.
button-yes-run = Yes, run it
button-branches = Branches
button-new-document = New document
button-first-draft = Shorten section 2
