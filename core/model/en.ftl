model-malformed = The model twice failed to answer in the form that I need. A larger model does this better.
model-stood-in = _(Answered by { $name } instead. { $cause })_
model-stood-in-tight = _(Answered by { $name } instead. { $cause } The stand-in has a smaller window, so it may have seen only a part of the text.)_
model-in-background = The background work in this chat goes on with the fallback model. { $note }
model-both-failed = { $first } The fallback model did not help. { $second }
model-blind-chosen = The model { $name } cannot see pictures, and I will not let it guess. It was chosen with `/model`, so they are not sent to the cloud model of the role `vision`; an owner can undo the choice with `/model default`.
