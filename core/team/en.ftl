role-name =
    { $role ->
        [VIEWER] viewer
        [EDITOR] editor
       *[APPROVER] approver
    }
role-usage = `/role PERSON editor` gives a role: viewer, editor, approver, or default to take it back. `/role everyone viewer` sets it for the rest of this chat, and `/role S1 viewer` for a chat that shares the document.
role-too-low = Your role in **{ $title }** is { $held }, and this needs { $needed }. An approver in the document's own chat can change that with `/role`.
role-no-access = This chat does not have that document. `/doc list` shows those it has.
role-viewers-chat = In a chat that shares **{ $title }** as a viewer, nobody can edit it, whatever their own role.
role-home-only = **{ $title }** is only shared with this chat. That can be done in the chat it belongs to.
role-last-approver = That would leave no approver in this chat, so nothing is changed. First make someone else who has written to me here an approver.
role-set = Role in **{ $title }** for { $name }: { $role }.
role-you-stay = You remain an approver, so that roles can still be changed.
role-everyone = everyone else in this chat
role-yours = Your role in **{ $title }**: { $role }.
role-line = • { $name }: { $role }

person-unknown = I do not know whom you mean by “{ $name }”. Name an admitted person who has written to me where the document is seen, or give an id such as telegram:123. I know: { $people }.
person-no-access = { $name } has not written to me in any chat that has **{ $title }**, so I cannot reach them about it. `/share` gives their chat access.
person-ambiguous = “{ $name }” may be { $people }. Give the whole name, or the id in brackets.

share-usage = `/share viewer`, `/share editor` or `/share approver` gives a code for another chat. `/unshare S1` withdraws a share.
share-none = **{ $title }** is not shared with any other chat.
share-code = To share **{ $title }** with the role { $role }, send `/join { $code }` in the other chat, in Telegram or Slack. The code works once, within { $hours } hours.
share-shows =
    { $role ->
        [VIEWER] That chat sees the text with all its saved versions, and its own comments. It does not see your comments, the Expert's objections, drafts, the reasons for changes or the house style.
       *[other] That chat sees everything: comments, the Expert's objections, drafts and the house style with its playbook. For the other side, use `/share viewer`.
    }
share-withdraw = `/unshare { $label }` withdraws it at any time.
share-line = • { $label }: the { $platform } chat where { $name } joined, { $role }; shared by { $by }
share-line-offered = • { $label }: a code from { $by }, { $role }; unused, good until { $until } ({ $zone })
share-unknown = Name one of the shares that `/share` lists, for example: `/unshare S1`
share-withdrawn = { $label } is withdrawn, and gives no access to **{ $title }** any more.
share-ended = **{ $title }** is no longer shared with this chat.
share-role-changed = This chat's role in **{ $title }** is now { $role }.
join-usage = Add the code that `/share` gave in the document's own chat: `/join CODE`
join-unknown = That code is wrong, used or expired. `/share` in the document's own chat gives a new one.
join-own-chat = The document already belongs to this chat. Send the code in the other one; it is still good.
join-above-own-role = That code gives a higher role than you have in the document's own chat, so someone else has to use it. It is still good.
join-done = **{ $title }** is now shared with this chat, and open. The chat's role: { $role }.
join-news = { $name } has used the code for **{ $title }**: their chat now has the role { $role }. `/unshare { $label }` ends that.

place-whole = the whole document
place-deleted = { $name } (deleted)
place-gone = a deleted section

comment-usage = `/comment N TEXT` comments on a section, and `/comment doc TEXT` on the whole document.
comment-added = Comment { $label } is added to **{ $title }**: { $place }.
comment-read-at-home = The document's own chat reads it too.
comment-read-outside = The viewers' chat where this thread began reads your answer too.
comment-unknown = There is no comment { $label } here. `/comments` lists them.
comment-line = **{ $label }** · { $place } · { $author }: { $text }
comment-quote = On the words “{ $quote }”
comment-about = _{ $details }_
comment-details = { $first } · { $second }
comment-severity = severity: { $severity }
comment-on-draft = on draft { $label }
comment-for = assigned to { $name }
comment-resolved-by = resolved by { $name }
comment-outside = from a viewers' chat
comment-reply-line = ↳ { $author }: { $text }
comment-resolved = { $label } is resolved.
comment-reopened = { $label } is open again.
comment-is-resolved = { $label } is already resolved. `/reopen { $label }` opens it again.
comment-is-open = { $label } is already open.
comments-open = **{ $title }**, open comments: { $count }
comments-all = **{ $title }**, all comments: { $count }
comments-hint = `/reply C1 TEXT`, `/assign C1 PERSON` and `/resolve C1` take a comment's label. `/comments all` adds the resolved ones.
reply-usage = Name the comment, then answer: `/reply C1 TEXT`
reply-added = Your answer is added to { $label }.
resolve-usage = Name the comment by its label: `/resolve C1` or `/reopen C1`. `/comments` lists them.
assign-usage = Name the comment and the person: `/assign C1 PERSON`
assign-done = { $by } has assigned a comment in **{ $title }** to { $name }.
assign-nobody = { $label } is assigned to nobody.
assign-internal = { $name } sees the document from a viewers' chat, where { $label } is not shown. Nothing is assigned.

notice-answer-there = The document is in **{ $chat }**. Answer there.
notice-comment = A new comment in **{ $title }**, from a chat that shares it:
notice-replies-go-out = That is a viewers' chat, possibly the other side. It reads your replies in this thread; `/comment` keeps a note internal.
notice-thread = { $name } has { $event ->
        [resolved] resolved
        [reopened] reopened
       *[replied] answered
    } a comment in **{ $title }**.
notice-proposal = { $name } has { $state ->
        [saved] saved
        [discarded] discarded
       *[superseded] replaced
    } your proposal { $label } for **{ $title }**: { $action }.

approve-read = To approve in **{ $title }**, version { $version }: { $place }.
approve-attached = The text is in the attached file.
approve-how = To approve exactly these words, press **Approve**, or reply to this message with “I approve”.
approve-stale = **Nothing is approved: the words have changed since version { $version }.** Read them again.
approve-unsaved = These are the saved words. Proposal { $label } is not in them; `/save { $label }` saves it.
approve-proposal = { $label } names a proposal, and only saved words are approved. `/save { $label }` saves it.
approve-already = You have already approved these words: { $label }.
approve-done = Approved by { $name } in **{ $title }**, version { $version }: { $place } ({ $label }). The approval lapses if the words change.
request-approval-usage = Name the section and the people: `/approvals request 5 from PERSON, PERSON`. Without a section, it is the whole document.
request-approval = { $by } asks { $name } to approve in **{ $title }**, version { $version }: { $place } ({ $label }).
request-not-approver = { $name } is not an approver, so nothing is requested. `/role { $key } approver` changes that.
request-not-approver-ask = { $name } is not an approver, so nothing is requested. Ask an approver in the document's own chat to send `/role { $key } approver` there.
approval-lapsing = This change voids the approval by { $name }: { $place } ({ $label }).
approval-unknown = Name an approval or a request that `/approvals` lists, for example: `/approvals withdraw A1`
approval-not-yours = Only { $name } can withdraw that approval.
approval-withdrawn = { $by } has withdrawn { $label }, { $state ->
        [requested] the request to { $name }
       *[other] the approval by { $name }
    } in **{ $title }**: { $place }.
approval-line = **{ $label }** · { $place } · { $name }: { $state ->
        [requested] awaited; { $asker } asked on { $at }
        [lapsed] **lapsed** in version { $lapsed }; had approved version { $version } on { $at }
        [renewed] lapsed in version { $lapsed } and given again later; had approved version { $version } on { $at }
        [withdrawn] withdrawn; had approved version { $version } on { $at }
       *[standing] stands; approved version { $version } on { $at }
    }
approvals-title = **{ $title }** (times in { $zone })
approvals-state = **Sections approved:** { $approved } of { $total }
approvals-state-awaited = **Approval is awaited from:** { $awaiting }
approvals-state-partly = **Approval is still awaited from:** { $awaiting }. Given by: { $given }. Sections fully approved: { $approved } of { $total }
approvals-hint = `/approve N` approves a section, `/approvals request N from PERSON` asks for it, and `/approvals withdraw A1` takes either back.

button-unshare = Withdraw
button-resolve = Resolve
button-reopen = Reopen
button-approve-words = Approve
button-read-words = Read the words
button-withdraw-approval = Withdraw

command-share = Share the document with another chat, or list its shares
command-join = Take up a document that another chat shares
command-unshare = Withdraw a share
command-role = Show or give roles in the document
command-comment = Comment on a section or on the document
command-comments = List open comments and objections
command-reply = Answer a comment
command-assign = Assign a comment to someone
command-resolve = Mark a comment as resolved
command-reopen = Open a resolved comment again
command-approve = Approve the words of a section or of the document, or a sub-agent's action
command-approvals = List who has approved what
command-approvals-request = Ask people for their approval
command-approvals-withdraw = Withdraw an approval or a request
