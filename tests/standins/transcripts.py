"""Loopback Google Meet REST API and Microsoft Graph, with their sign-in, refusing what the real ones refuse.

async with MeetServer() as meet:  # or TeamsServer; `meet.env` holds the settings
    meet.held([("Ann", "We sign."), ("Ivan", "Agreed.")])
    await transcripts.of_call(call_in(meet.link))
"""

import base64
import re
import secrets
from datetime import UTC, datetime, timedelta
from html import escape

from aiohttp import web

from tests.standins.model_hosted import _Server

STEP = timedelta(seconds=5)  # each remark's length


def _stamp(moment):
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%f0Z")


class _Guarded(_Server):
    client_id, client_secret, refresh_token = "client-1", "client-secret-123", "1//first-refresh-token"

    def __init__(self):
        self.requests = []  # to the API
        self.grants = []  # the forms that asked for a token
        self.tokens = {}  # the valid ones, with the kind of grant
        self.refresh_tokens = {self.refresh_token}
        self.lifetime = 3599
        self.interruptions = {}  # by a request's number from 1: a function that may give the response
        self.denial = None  # the token endpoint's answer

    def interrupt(self, *actions, after=0):
        for number, action in enumerate(actions, len(self.requests) + after + 1):
            self.interruptions[number] = action

    def _issue(self, form, **rest):
        self.tokens[token := f"access-{secrets.token_hex(8)}"] = form["grant_type"]
        grant = {"access_token": token, "expires_in": self.lifetime, "token_type": "Bearer"}
        return web.json_response(grant | rest)

    def _signed(self, handler):
        async def guarded(request):
            self.requests.append(request)
            response = self.interruptions.pop(len(self.requests), lambda: None)()
            if response is not None:
                return response
            grant = self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
            return handler(request, grant) if grant else self._unauthorized()

        return guarded


class MeetServer(_Guarded):
    code = "abc-mnop-xyz"
    link = f"https://meet.google.com/{code}"

    def __init__(self):
        super().__init__()
        self.lists = {"conferenceRecords": []}

    @property
    def env(self):
        return {
            "CHANCERY_MEET_API_URL": f"{self.url}/v2",
            "CHANCERY_MEET_TOKEN_URL": f"{self.url}/token",
            "CHANCERY_MEET_CLIENT_ID": self.client_id,
            "CHANCERY_MEET_CLIENT_SECRET": self.client_secret,
            "CHANCERY_MEET_REFRESH_TOKEN": self.refresh_token,
        }

    def held(self, *parts, at=None, state="FILE_GENERATED"):
        """A call, with a transcript for each list of (speaker, words)."""
        at = at or datetime.now(UTC)
        name = f"conferenceRecords/{secrets.token_urlsafe(12)}"
        record, people = {"name": name, "startTime": _stamp(at)}, {}
        self.lists[f"{name}/transcripts"] = transcripts = []
        for number, part in enumerate(parts):
            transcript = {"name": f"{name}/transcripts/t-{number}", "state": state, "startTime": _stamp(at)}
            self.lists[f"{transcript['name']}/entries"] = entries = []
            for speaker, text in part:
                participant = people.setdefault(speaker, f"{name}/participants/{len(people)}")
                times = {"startTime": _stamp(at), "endTime": _stamp(at := at + STEP)}
                entries.append({"participant": participant, "text": text, "languageCode": "en-US"} | times)
            transcripts.append(transcript | ({} if state == "STARTED" else {"endTime": _stamp(at)}))
        kinds = ("signedinUser", "anonymousUser", "phoneUser")
        self.lists[f"{name}/participants"] = [
            {"name": participant, kinds[number % 3]: {"displayName": speaker}}
            for number, (speaker, participant) in enumerate(people.items())
        ]
        ending = {} if state == "STARTED" else {"endTime": _stamp(at)}
        self.lists["conferenceRecords"].insert(0, record | ending)

    @staticmethod
    def error(code, status, reason=None):
        details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason}] if reason else []
        error = {"code": code, "message": "Refused.", "status": status, "details": details}
        return web.json_response({"error": error}, status=code)

    def routes(self):
        return [web.post("/token", self._token), web.get("/v2/{path:.+}", self._signed(self._list))]

    def _unauthorized(self):
        return self.error(401, "UNAUTHENTICATED")

    async def _token(self, request):
        self.grants.append(form := dict(await request.post()))
        if form.get("grant_type") != "refresh_token":
            return web.json_response({"error": "unsupported_grant_type"}, status=400)
        if (form.get("client_id"), form.get("client_secret")) != (self.client_id, self.client_secret):
            return web.json_response({"error": "invalid_client"}, status=401)
        if form.get("refresh_token") not in self.refresh_tokens:
            denial = {"error": "invalid_grant", "error_description": "Token has been expired or revoked."}
            return web.json_response(denial, status=400)
        return self._issue(form) if self.denial is None else self.denial

    def _list(self, request, _):
        path, query = request.match_info["path"], request.query
        if (items := self.lists.get(path)) is None:
            return self.error(404, "NOT_FOUND")
        if "filter" in query:
            if not (found := re.fullmatch(r'space\.meeting_code ?= ?"([a-z-]+)"', query["filter"])):
                return self.error(400, "INVALID_ARGUMENT")
            items = items if found[1] == self.code else []
        start = int(base64.b64decode(query.get("pageToken", "+/+/MA=="))[3:])
        end = start + min(int(query.get("pageSize", 10)), 100)
        key = path.rpartition("/")[2].replace("entries", "transcriptEntries")
        page = {key: items[start:end]} if items else {}
        if end < len(items):
            page["nextPageToken"] = "+/+/" + base64.b64encode(b"%d" % end).decode()
        return web.json_response(page)


class TeamsServer(_Guarded):
    tenant, organizer = "909c6581-5130-43e9-88f3-fcb3582cde37", "dc17674c-81d9-4adb-bfb2-8f6a442e4622"
    link = (
        "https://teams.microsoft.com/l/meetup-join/19%3ameeting_MGQ4MDQyNTEtNTQ2NS00%40thread.v2/0"
        f"?context=%7b%22Tid%22%3a%22{tenant}%22%2c%22Oid%22%3a%22{organizer}%22%7d"
    )
    short_link = "https://teams.microsoft.com/meet/2345678901234?p=AbCdEf123"
    _meeting = "MSpkYzE3/Njc0Yy0+MCoqMTk6bWVldGluZw=="

    def __init__(self):
        super().__init__()
        self.transcripts = []
        self.shares_transcripts = self.names_speakers = self.has_policy = True
        self.next_origin = None  # where its further pages are said to be

    @property
    def env(self):
        """For a person's account. An application has CHANCERY_TEAMS_CLIENT_SECRET instead of the token."""
        return {
            "CHANCERY_TEAMS_API_URL": f"{self.url}/v1.0",
            "CHANCERY_TEAMS_LOGIN_URL": self.url,
            "CHANCERY_TEAMS_TENANT": self.tenant,
            "CHANCERY_TEAMS_CLIENT_ID": self.client_id,
            "CHANCERY_TEAMS_REFRESH_TOKEN": self.refresh_token,
        }

    def held(self, *parts, at=None, is_ready=True):
        """A call, with a transcript for each list of (speaker, words)."""
        at, call = at or datetime.now(UTC), secrets.token_hex(8)
        for part in parts:
            times = {"createdDateTime": _stamp(at), "endDateTime": _stamp(at := at + STEP * len(part))}
            listed = {"id": f"MSMj/{secrets.token_hex(8)}=", "callId": call} | times
            self.transcripts.insert(0, (listed, part if is_ready else None))

    @staticmethod
    def error(status, code, message, inner=None):
        details = {"request-id": "1"} | ({"code": inner} if inner else {})
        error = {"code": code, "message": message, "innerError": details}
        return web.json_response({"error": error}, status=status)

    @staticmethod
    def denied(error, number):
        denial = {"error": error, "error_description": f"AADSTS{number}: Refused.", "error_codes": [number]}
        return web.json_response(denial, status=401 if error == "invalid_client" else 400)

    def routes(self):
        tails = {
            "": self._find,
            "/{meeting}/transcripts": self._list,
            "/{meeting}/transcripts/{id}/content": self._content,
        }
        return [web.post("/{tenant}/oauth2/v2.0/token", self._token)] + [
            web.get(f"/v1.0/{who}/onlineMeetings{tail}", self._signed(self._entitled(handler)))
            for who in ("me", "users/{user}")
            for tail, handler in tails.items()
        ]

    def _unauthorized(self):
        return self.error(401, "InvalidAuthenticationToken", "Lifetime validation failed.")

    async def _token(self, request):
        self.grants.append(form := dict(await request.post()))
        is_person = form.get("grant_type") == "refresh_token"
        if self.denial is not None:
            return self.denial
        if request.match_info["tenant"] not in (self.tenant, is_person and "organizations"):
            return self.denied("invalid_request", 90002)
        if form.get("client_id") != self.client_id:
            return self.denied("unauthorized_client", 700016)
        if form.get("scope") != f"{self.url}/.default":
            return self.denied("invalid_scope", 1002012)
        if not is_person:
            is_known = form.get("client_secret") == self.client_secret
            return self._issue(form) if is_known else self.denied("invalid_client", 7000215)
        if "client_secret" in form:
            return self.denied("invalid_client", 700025)
        if form.get("refresh_token") not in self.refresh_tokens:
            return self.denied("invalid_grant", 700082)
        self.refresh_tokens.add(rotated := f"1.rotated-{secrets.token_hex(8)}")
        return self._issue(form, refresh_token=rotated)

    def _entitled(self, handler):
        def checked(request, grant):
            if grant == "client_credentials":
                if "user" not in request.match_info:
                    return self.error(400, "BadRequest", "/me request is only valid with delegated flow.")
                if not self.has_policy or request.match_info["user"] != self.organizer:
                    return self.error(403, "Forbidden", "No application access policy found for this app.")
            if request.match_info.get("meeting", self._meeting) != self._meeting:
                return self.error(400, "InvalidArgument", "Invalid meeting id.")
            if "meeting" in request.match_info and not self.shares_transcripts:
                return self.error(403, "Forbidden", "Access denied.", "GraphAccessToTranscriptsDisabled")
            return handler(request)

        return checked

    def _find(self, request):
        known = (f"JoinWebUrl eq '{self.link}'", "joinMeetingIdSettings/joinMeetingId eq '2345678901234'")
        if request.query.get("$filter") not in known:
            return self.error(404, "NotFound", "3004: Specified meeting is not found")
        return web.json_response({"value": [{"id": self._meeting, "joinWebUrl": self.link}]})

    def _list(self, request):
        start = int(request.query.get("$skiptoken", 0))
        page = {"value": [listed for listed, _ in self.transcripts[start : start + 2]]}
        if start + 2 < len(self.transcripts):
            origin = self.next_origin or self.url
            page["@odata.nextLink"] = f"{origin}{request.rel_url.raw_path}?$skiptoken={start + 2}"
        return web.json_response(page)

    def _content(self, request):
        part = next((part for one, part in self.transcripts if one["id"] == request.match_info["id"]), None)
        wanted = request.query.get("$format") or request.headers["Accept"]
        if part is None:
            return self.error(404, "NotFound", "The transcript was not found.")
        nameless = None if "$format" in request.query else "application/vnd.microsoft.graph.transcript+text"
        if wanted not in ("text/vtt", nameless):
            return self.error(400, "BadRequest", "Invalid format.")
        if (is_named := wanted == "text/vtt") and not self.names_speakers:
            return self.error(403, "Forbidden", "Access denied.", "SpeakerAttributionNotAllowed")
        blocks = ["WEBVTT"] if is_named else []
        for number, (speaker, text) in enumerate(part):
            words = f"\r\n<v {speaker}>{escape(text)}</v>" if is_named else f" \r\n\r\n{escape(text)} "
            blocks.append(f"{STEP * number}.0 --> {STEP * (number + 1)}.0{words}")
        return web.Response(body="\r\n\r\n".join(blocks).encode(), content_type=wanted)
