lawyer-working = _The Lawyer is drafting { $name }…_
draft-usage = Name the section and say what to do: `/draft N INSTRUCTION`
draft-empty = The model's answer held no text for the section.
draft-unchanged = The model returned the text unchanged, so there is nothing new to save. Try a more specific instruction.
draft-cut-off = The model reached its length limit, so this draft may be unfinished. Check its end.
section-too-long = { $name } is too long for the model's window. An owner can raise CHANCERY_CONTEXT_TOKENS.
section-too-long-try = { $name } is too long for the model's window. Take it a part at a time, such as { $part }.

expert-working = _The Expert is reading { $name }…_
expert-on-draft = **The Expert on proposal { $label }**, { $name }:
expert-on-text = **The Expert** on { $name }:
review-usage = You have no draft waiting. Name a section to review: `/review N`

command-draft = Have the Lawyer write or amend a section
command-review = Have the Expert criticise your draft, or a section
expert = Expert
draft-left-out = Left out of the model's answer, as not being this section's text: “{ $words }”
