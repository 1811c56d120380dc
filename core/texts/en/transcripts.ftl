transcript-not-vtt = This is not a WebVTT transcript: it has no lines such as `00:00:01.000 --> 00:00:04.000`. Download the transcript as a .vtt file.
transcript-empty = The transcript holds no words.
transcript-too-large = The transcript is larger than { $megabytes } MB.
transcript-link = This is not the link or the code of a Google Meet or Microsoft Teams call.
