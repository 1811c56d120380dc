request-crashes = I have set “{ $words }” aside: I crashed each time that I worked on it. Nothing was changed.
stop-not-yours = That job is { $name }'s. Only they or an owner can stop it.

page-of = Page { $page } of { $count }. Everything: `/{ $command } all`
button-yes-run = Yes, run it
button-new-document = New document

request-failed = I could not carry out “{ $words }”, though I tried several times. Nothing was changed, and the log has the details.

file-not-sent = I was not allowed to send { $name } here. Add me to this chat with the right to send files, and ask again.
