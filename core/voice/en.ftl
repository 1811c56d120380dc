command-transcribe = Write out a recording
step-transcribe = `transcribe` writes out the recording that was sent or replied to.

transcribe-how =
    { $platform ->
        [terminal] Name the recording: `/transcribe PATH`
       *[other] Send a recording with `/transcribe` as its caption, or reply to one with that.
    }
hearing-not-set-up = I cannot listen to voice messages: no speech recogniser is set up. An owner can install the `voice` extra, or name a service in `CHANCERY_VOICE_URL`. Until then, please type it.
hearing-doing = Listening…
hearing-heard = I heard: “{ $words }”
hearing-in-file = _(The whole transcript is in the file.)_
hearing-silence = I heard no speech in that recording.
hearing-question = This is from a recording that I was sent. Say briefly what it is about, and what it asks for.
hearing-confirm = I may have misheard, and this cannot be undone. If it is what you meant, confirm it: `{ $command }`
