speech-unreadable = The recording cannot be read: it is damaged, or is not Ogg, M4A, MP3, WebM, MP4, WAV or FLAC.
speech-no-sound = This file has no sound track.
speech-too-long = The recording is longer than { $minutes } min. Send it in parts, or ask an owner to raise `CHANCERY_VOICE_MINUTES`.

speech-unanswered = The speech service gave no answer. { $cause }
speech-garbled = The speech service at { $host } answered, but not with a transcript. An owner should check `CHANCERY_VOICE_URL`.
speech-address = The speech service at { $host } answered HTTP { $status }. An owner should check `CHANCERY_VOICE_URL`, which usually ends in /v1.
speech-down = The speech service at { $host } is failing (HTTP { $status }).
speech-busy = The speech service at { $host } is limiting requests.
speech-unpaid = The account at the speech service { $host } has run out of credit.
speech-key = The speech service at { $host } refused the key. An owner should check `CHANCERY_VOICE_KEY`.
speech-unknown-model = The speech service at { $host } has no model { $name }. An owner should name one of its own in `CHANCERY_VOICE_MODEL`.
speech-too-much = The recording is too long for the speech service at { $host }. Send it in parts.
speech-rejected = The speech service at { $host } could not read the recording. It may be damaged, or in a format that the service does not take; WAV and MP3 are the safest.

speech-downloading = Downloading { $name } ({ $size }) for voice messages. This is done once.
speech-preparing = { $name } is being prepared.
speech-not-ready = The speech model is being installed, which is done once. { $status }
speech-hub-unreachable = The speech model { $name } cannot be downloaded: Hugging Face cannot be reached.
speech-bad-name = “{ $name }” is neither a folder nor a model's name such as openai/whisper-small. An owner should check `CHANCERY_VOICE_MODEL`.
speech-no-whisper = { $name } holds no whole Whisper model, in safetensors or in CTranslate2's format. An owner should check `CHANCERY_VOICE_MODEL`.
speech-model-broken = The speech model in { $folder } does not load: { $reason }. An owner should replace it; a downloaded one is fetched again once that folder is deleted.
speech-failed = Speech recognition crashed or ran out of memory. An owner can see the log, or choose a smaller `CHANCERY_VOICE_MODEL`.
speech-out-of-time = Speech recognition is too slow on this machine. An owner can choose a smaller `CHANCERY_VOICE_MODEL`.
