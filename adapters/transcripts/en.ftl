transcript-not-vtt = This is not a WebVTT transcript: it has no lines such as `00:00:01.000 --> 00:00:04.000`. Download the transcript as a .vtt file.
transcript-empty = The transcript holds no words.
transcript-too-large = The transcript is larger than { $megabytes } MB.
transcript-none = { $service } has no transcript of this call. Transcription must be turned on during the call, and its result can take some minutes to appear afterwards.
transcript-earlier = { $service } knows only an earlier call at this link. This one's transcript appears some minutes after it ends, if transcription was on.
transcript-not-ready = { $service } has not finished the transcript yet. Ask again some minutes after the call ends.

transcript-unanswered = The transcript could not be had from { $service }. { $cause }
transcript-busy = { $service } is limiting requests. Ask again in { $seconds } s.
transcript-down = { $service } is failing (HTTP { $status }). Ask again later.
transcript-garbled = The answer from { $service } makes no sense. If its address was changed in the settings, an owner should check it.
transcript-elsewhere = { $service } pointed to another server for the rest of the list. The token is not sent there, so nothing was read.
transcript-refused = { $service } refused the request (HTTP { $status }). An owner should check `{ $prefix }_API_URL`.
transcript-unauthorized = { $service } does not accept even a new token. An owner should check `{ $prefix }_API_URL` and the application's permissions.

transcript-sign-in = The sign-in to { $service } has expired or was revoked. An owner should put a new token in `{ $prefix }_REFRESH_TOKEN`; docs/transcripts.md says how.
transcript-client = { $service } does not recognize the application. An owner should check `{ $prefix }_CLIENT_ID` and `{ $prefix }_CLIENT_SECRET`.
transcript-secret-expired = The application's secret for { $service } has expired. An owner should put a new one in `{ $prefix }_CLIENT_SECRET`.
transcript-public-client = This refresh token works without a secret. An owner should remove `{ $prefix }_CLIENT_SECRET`.
transcript-consent = The application has no consent yet. An administrator should grant it in Microsoft Entra, under API permissions.
transcript-tenant = Microsoft does not know this organization. An owner should check `CHANCERY_TEAMS_TENANT`.
transcript-denied = { $service } refused the sign-in ({ $code }). An owner should check the `{ $prefix }_…` settings.

transcript-meet-unset = Google Meet is not connected. An owner should set `CHANCERY_MEET_CLIENT_ID`, `CHANCERY_MEET_CLIENT_SECRET` and `CHANCERY_MEET_REFRESH_TOKEN`; docs/transcripts.md says how. A .vtt file needs none of that.
transcript-meet-unknown = The connected Google account has no call { $code }. It sees the calls that it organized, for 30 days.
transcript-meet-disabled = The Google Meet REST API is turned off in the application's Google Cloud project. An owner should enable it there.
transcript-meet-scope = The Google token lacks the scope `meetings.space.readonly`. An owner should put one that has it in `CHANCERY_MEET_REFRESH_TOKEN`.
transcript-meet-forbidden = The connected Google account may not read this call. Ask its organizer for the transcript.

transcript-teams-unset = Microsoft Teams is not connected. An owner should set `CHANCERY_TEAMS_TENANT`, `CHANCERY_TEAMS_CLIENT_ID`, and `CHANCERY_TEAMS_REFRESH_TOKEN` or `CHANCERY_TEAMS_CLIENT_SECRET`; docs/transcripts.md says how. A .vtt file needs none of that.
transcript-teams-personal = Microsoft gives programs no transcripts of personal Teams calls, only of work and school ones. Send a .vtt file instead.
transcript-teams-user = This link does not name the organizer. Use the invitation's long link, or ask an owner to set `CHANCERY_TEAMS_USER`.
transcript-teams-unknown = Microsoft Teams does not find this meeting. Check the link; a meeting also expires about 60 days after it was held. A .vtt file from Teams will do instead.
transcript-teams-uninvited = The connected Microsoft account may not look this meeting up: it was not invited, or another organization held it. Ask the organizer for the .vtt file.
transcript-teams-unscheduled = Microsoft Graph gives no transcript of this meeting, because it is not in a calendar. A .vtt file from Teams will do instead.
transcript-teams-disabled = The organization keeps transcripts from programs. An administrator can allow them in the Teams admin center: Meetings → Meeting settings → Transcript API access.
transcript-teams-policy = The application has no access policy for this organizer. A Teams administrator grants one with `Grant-CsApplicationAccessPolicy`; it can take 30 minutes to apply.
transcript-teams-forbidden = Microsoft Graph denied access. The application needs `OnlineMeetingTranscript.Read.All` and `OnlineMeetings.Read` (`OnlineMeetings.Read.All` without a refresh token), with an administrator's consent.
