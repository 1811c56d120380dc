command-meeting = Follow a Meet or Teams call, or read a .vtt transcript
command-meeting-now = Show what is being said now
command-meeting-catchup = Tell what has been said and decided so far
command-meeting-minutes = Make the minutes, as a document
command-meeting-transcript = Fetch the finished transcript from Meet or Teams
command-meeting-pair = Get a new pairing string for the browser extension
command-meeting-extension = Get the browser extension
command-meeting-end = Stop taking captions
command-meeting-delete = Delete a meeting's captions now
step-captions = `captions: MINUTES` fetches the last minutes of this chat's meeting (10 unless given, or `all`), and calls no model.
step-captions-usage = Give a number of minutes, or `all`.

button-meeting-now = What is being said
button-meeting-catchup = Catch me up
button-meeting-minutes = Make the minutes
button-meeting-pair = Pairing string
button-meeting-extension = Get the extension
button-meeting-delete = Delete
button-minutes-docx = Word file

meeting-about = I can follow a Google Meet or Microsoft Teams call by its captions, catch you up on it, and make its minutes. This chat has no meeting yet.
meeting-usage =
    `/meeting LINK` ties a call to this chat. A .vtt transcript sent with the caption `/meeting` works too.
    `/meeting now`, `/meeting catchup` and `/meeting minutes` tell you about it. So do the words “what is being said now”, “catch me up” and “make the minutes”.
    `/meeting extension` and `/meeting pair` connect your browser for live captions.
    `/meeting transcript` fetches the transcript after the call (owners only).
    `/meeting end` stops the captions, and `/meeting delete` deletes them.
meeting-bad-link = That is not a link to a Google Meet or Microsoft Teams call. Copy the one for joining: it begins with meet.google.com/ and the call's code, or with teams.microsoft.com/meet/ or teams.microsoft.com/l/meetup-join/.
meeting-none = This chat has no meeting. Send `/meeting LINK`, or a .vtt file with the caption `/meeting`.
meeting-none-live = No call is going on in this chat. `/meeting LINK` ties one.
meeting-gone = This chat has no such meeting. Its captions may have been deleted.
meeting-silent = No captions have come from **{ $title }**. They need the extension, paired, in a browser where the call is open with captions on. After the call, an owner can try `/meeting transcript`.
meeting-seconds = { $seconds } s
meeting-days = { $days ->
        [one] one day
       *[other] { $days } days
    }
meeting-ago = { $time } ago

## Tying and pairing

meeting-tied = **{ $title }** is tied to this chat as meeting { $label }.
meeting-next = For live captions, install the browser extension, paste { $private ->
        [1] the pairing string above into it
       *[0] your pairing string into it (I have sent it privately; if nothing has come, write to me in a private chat, then send `/meeting pair` here)
    }, and turn captions on in the call. Then ask “what is being said now”, “catch me up” or “make the minutes”.
meeting-terms = Tell the participants that their words are kept, and can be read in this chat. The captions are deleted { $time } after the last of them; minutes stay.
meeting-key = Your pairing string for **{ $title }**. Paste it into the extension:
meeting-key-terms = It works for { $hours } hours. Do not pass it on: whoever has it can add captions. `/meeting pair` in the meeting's chat gives a new one in its place.
meeting-key-local = It works only in a browser on the machine that the bot runs on. For other devices, the owner sets `CHANCERY_CAPTIONS_URL`.
meeting-key-sent = I have sent you the pairing string privately. If nothing has come, write to me in a private chat first, then send `/meeting pair` here again.
meeting-anonymous = A pairing string is for one person, and you are writing in the group's name. Send `/meeting pair` as yourself.
meeting-extension =
    The extension for Chrome, Edge and other Chromium browsers.
    1. Unpack this file into a folder that you will keep.
    2. Open `chrome://extensions`, turn on Developer mode, press “Load unpacked” and choose that folder.
    3. Press the extension's icon and paste the string from `/meeting pair`.
    4. Open the call in that browser (reload it if it was open) and turn captions on.
meeting-no-extension = This installation has no browser extension.
captions-not-served = { $trouble ->
        [off] Live captions are switched off. The owner can switch them on by removing `CHANCERY_CAPTIONS_LISTEN=off`.
        [taken] Live captions cannot be taken on { $address }: { $cause }. The owner can free that address, or set another in `CHANCERY_CAPTIONS_LISTEN`. Then send `/meeting pair`.
       *[silent] The process that takes live captions does not answer. Try `/meeting pair` in a minute.
    }
meeting-ended = **{ $title }** ({ $label }) is ended, and takes no more captions.
meeting-deleted-at = Its captions, and my notes on them, are deleted on { $at }. Minutes stay.
meeting-delete-sure = Delete the captions of **{ $title }** ({ $label }) and my notes on them? That cannot be undone. Minutes that are already made stay.
meeting-deleted = The captions of **{ $title }** and my notes on them are deleted.
meeting-not-yours = Only whoever added this meeting, or an owner, can delete it.
meeting-file-first = Send the file with the caption `/meeting` alone. I will read it, and offer the minutes.
meeting-transcript-usage = Name the call: `/meeting transcript LINK`. Or send its .vtt file with the caption `/meeting`.
meeting-no-transcripts = This installation cannot read transcripts.
meeting-transcript-empty = That transcript has no words in it.
meeting-transcript-long = That transcript has more than { $limit } captions. Send it in parts.
meeting-transcript-read = The transcript of **{ $title }** is read as meeting { $label }: { $length }.
meeting-transcript-held = It is of the call that began on **{ $began }**, the latest at this link that has a transcript.
meeting-no-names = It does not say who speaks.

## State, and the latest words

meeting-state = **{ $title }**, meeting { $label }: { $state ->
        [live] it takes live captions.
        [full] it has as many captions as one meeting can hold. Send `/meeting end`, and tie the call again.
        [ended] ended.
       *[transcript] a finished transcript.
    }
meeting-heard = Captions: { $count }. The last came { $ago }.
meeting-unheard = No captions have come.
meeting-others = Other meetings: { $list }. Put the number after a command, as in `/meeting minutes #1`.
meeting-now = **{ $title }**, as of { $ago }:
meeting-last-words = **{ $title }** is over. Its last words:
meeting-line = { $at } { $text }
meeting-provisional = The last words are not final: the service may still rewrite them.
meeting-quiet = Nothing has come since. Either nobody is speaking, or the captions or the extension are off.

## Catching up

meeting-reading = Reading the meeting…
meeting-being-read = I am already reading this meeting. Ask again when that ends: nothing will be read twice. { $progress }
meeting-part-too-long = That part of the meeting does not fit the model's window.
meeting-unfinished = The parts that are read are kept, so asking again goes on from there.
meeting-so-far = **{ $title }**, { $span }
meeting-heading = **{ $text }**
meeting-earlier-items = … { $count } earlier, which the minutes list in full
meeting-nothing-decided = I found no decisions or actions.

## Minutes

minutes-ready = **{ $title }** is now a document of this chat. { $open ->
        [1] It is open: `/show 2` shows the decisions with their captions, and `/draft` changes the wording.
       *[0] The document that you had open stays open; `/doc open { $number }` opens the minutes.
    }
minutes-unreadable = The model gave no usable answer for any part of the meeting, so there are no minutes. Try again, or with another `/model`.
minutes-title = Minutes: { $title }
minutes-meeting = The meeting
minutes-decisions = Decisions
minutes-actions = Actions
minutes-course = Course of the meeting
minutes-checking = To be checked
minutes-overlooked = May also be decisions
minutes-of-call = { $title }, { $date }, { $span } ({ $zone }).
minutes-of-transcript = From a transcript received on { $date }, { $span }. Times count from its beginning.
minutes-of-held = { $title }, begun on { $began }, { $span }. Times count from then.
minutes-speakers = Speakers: { $names }.
minutes-no-decisions = No decisions were found.
minutes-no-actions = No actions were found.
minutes-decision = { $text }{ $doubtful ->
        [1] {" "}(To be checked: the captions do not fully bear this out.)
       *[0] {""}
    }
minutes-action = { $text } Who: { $who }. When: { $when }.
minutes-no-who = not named
minutes-no-when = not set
minutes-source = { $said }: “{ $quote }”
minutes-brief = { $text } ({ $said })
minutes-full = { $text } Source: { $source }
minutes-reversed = { $text } To be checked: this may have been changed later. { $source }
minutes-part = { $span }: { $text }
minutes-no-summary = no reliable summary.
minutes-origin = A language model made these minutes from automatic captions, which may mishear names and figures.
minutes-maybe-decided = This may also be a decision. { $source }
minutes-failed = Not read, since the model gave no usable answer: { $spans }. Decisions and actions from that time may be missing. Asking again rereads only that.
minutes-gaps = There are no captions for { $spans }. Either nobody spoke, or that time was not recorded.
minutes-dropped = Items that the model gave and no caption supports, left out: { $count }.
