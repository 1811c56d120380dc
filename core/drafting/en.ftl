coordinator-working = _The Coordinator is working out what you mean…_
coordinator-which = **Coordinator:** which section do you mean? Send its number; `/outline` lists them.
coordinator-what = **Coordinator:** what shall we do with { $section }: change it as you wrote, review it, or show it?
coordinator-not-saved = **Coordinator:** { $label } is not saved, and stays as a draft until you decide.
errand-reply = **Coordinator:** nothing was added to { $label }. To answer it, send `/reply { $label } TEXT`
errand-meant = **Coordinator:** do you mean this? { $summary }: `{ $line }`
coordinator-one-step = **Coordinator:** I take one step at a time, the saving first. Send the rest as a message of its own.

lawyer-working = _The Lawyer is drafting { $name }…_
lawyer-answering = _The Lawyer is answering the objections to { $name }…_
lawyer-titling = _The Lawyer is choosing a title…_
lawyer-reading = _The Lawyer is reading { $name }…_
lawyer-looking = _The Gopher has found the nearest sections, and the Lawyer is reading them…_
lawyer-answers = **The Lawyer's answers:**
lawyer-signs = _By the Lawyer._
lawyer-signs-with = _By the Lawyer, who also read passages of { $sections }._
lawyer-without-model = _Changed by code. No model was used._

draft-usage = Name the section and say what to do: `/draft N INSTRUCTION`
draft-empty = The model's answer held no text for the section.
draft-unchanged = The model returned the text unchanged, so there is nothing new to save. Try a more specific instruction.
draft-cut-off = The model reached its length limit, so this draft may be unfinished. Check its end.
draft-left-out = Left out of the model's answer, as not being this section's text: “{ $words }”
draft-edit-failed = One of the Lawyer's edits was not made, since “{ $words }” does not stand in exactly one place.
draft-loses-text = Much of the text is gone: from { $old } words to { $new }. Check that before you save.
draft-loses-words = No longer in the text, although you did not ask for that: { $words }.
draft-has-stub = “{ $words }” stands where text should be. Saving would put it in the document.
draft-unsupported = Not in your instruction or in the text that the Lawyer worked from: { $words }. Check that it is right.
draft-unreviewed = Take this draft as unreviewed: the Expert objected, but could not quote the text.
draft-repeats = Repeats { $name } word for word: “{ $words }”.
instruction-too-long = That request does not fit the model's window beside the text. Shorten it, or paste finished wording with `/set N TEXT`.
revise-how = What should change in { $label } ({ $name })? Say it in your next message to me, or with `/revise { $label } INSTRUCTION`.
per-remarks = fix per the remarks
fix-nothing = There are no open remarks to answer. `/review N` gets the Expert's.
fix-which = The remarks are on several sections. `/fix N` takes one, and `/fix all` takes them in turn.
fix-unchanged = **The Lawyer** has changed nothing:

draft-all-reason = written from the outline
draft-all-nothing = No section is empty. To change every section, say how: `/draft all INSTRUCTION`
draft-all-except = I cannot take the whole document less some sections. Name those to change, or change all and discard the proposals that you do not want.
draft-all-waiting = Nothing is left to draft: { $count ->
        [one] one draft waits
       *[other] { $count } drafts wait
    } for a decision.
draft-all-done = **The Keeper** holds { $labels } for { $title }. Nothing is saved yet. The file shows the document with all of them; `/save { $job }` accepts them together, and `/discard { $job }` drops them.
draft-all-unused = Given in the brief, and nowhere in the draft: { $facts }.
draft-all-none = There is no new draft.
draft-all-line = • { $label } — { $name }{ $objections ->
        [0] {""}
        [one] ; one open objection
       *[other] ; { $objections } open objections
    }{ $warnings ->
        [0] {""}
       *[other] {" "}⚠
    }
draft-all-failed = • No draft of { $name }. { $cause }
draft-all-taken = It was written or removed in the meantime.
draft-all-unchanged = The Lawyer left the text as it was.
draft-all-unfinished = The review of this draft did not finish. { $cause }

expert = Expert
expert-working = _The Expert is reading { $name }…_
expert-on-draft = **The Expert on proposal { $label }**, { $name }:
expert-on-text = **The Expert** on { $name }:
expert-stance = _{ $stance ->
        [counsel] As house counsel
        [critic] As an independent critic
        [opponent] As the other side
       *[own] Standpoint: { $stance }
    }._
objection-disputed = { $problem } (The Lawyer disagrees: { $reason })
objections-none = No objections.
objections-unverified = _Left out: { $count ->
        [one] one objection that quotes
       *[other] { $count } objections that quote
    } words that are not in the text._
objections-prose = _The model gave no quotations, so none of this is verified:_
    { $text }
review-usage = You have no draft waiting. Name a section to review: `/review N`
review-all-nothing = There is no text to review yet.
review-all-failed = Not reviewed. { $cause }
review-all-done = **The Expert** on { $title }: { $count ->
        [0] no objections
        [one] one objection
       *[other] { $count } objections
    }. Sections reviewed: { $sections }{ $reused ->
        [0] {""}
       *[other] , { $reused } of them unchanged since the last review
    }.
keep-usage = `/keep` keeps the last review's remarks as comments. `/keep 1 3` keeps those two, and `/keep document` puts them on the document as a whole.
keep-nothing = There are no remarks to keep. `/review N` gets the Expert's.
keep-done = Kept as comments on the { $on ->
        [document] document
       *[section] text
    }: { $count }. `/comments` lists them.

summary-of = **The Lawyer** on { $name }:
summary-of-draft = **The Lawyer** on proposal { $label }, { $name }:
summary-unfinished = There is no summary yet. If you ask again, the parts already read are not read twice.

talk-without-document = _This answer is not from { $title }._ `/ask QUESTION` _answers from its text._
ask-usage = Add the question: `/ask QUESTION`
ask-quote = **{ $name }{ $place }:** _“{ $quote }”_
ask-silent = { $title } is silent on that: I found nothing in it that answers the question.
ask-maybe-silent = Either { $title } is silent on that, or the model missed the answer.
ask-unsupported = I have no answer that I can support with the words of { $title }.
ask-nearest = The nearest passages:

button-revise = Revise
button-change = Change it
button-show = Show
button-fix = Fix per the remarks
button-fix-all = Fix all
button-keep = Keep as comments
button-review-all = Review everything
button-save-all = Accept all

command-draft = Have the Lawyer write or amend a section, or all of them
command-revise = Have the Lawyer change a pending draft
command-review = Have the Expert criticise your draft, a section or everything
command-fix = Have the Lawyer answer the Expert's objections
command-keep = Keep the Expert's remarks as comments
command-summarize = Summarize, or list something, without changing the text
command-ask = Ask what the document says

decision-overtaken = Things have moved on since you wrote this, so nothing was decided. Look at the latest proposal, then say it again.
edit-after-draft = { $label } is already written, and may follow your first wording. Discard it and send the request again, or say what to change in it.
reply-elsewhere = The section that you replied to is not in { $title } as it stands. Open its document, or give the number.

proposal-no-draft = { $label } is not a section's wording, so the agents cannot work on it. Save or discard it first.
