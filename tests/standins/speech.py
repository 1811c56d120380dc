"""A loopback `/audio/transcriptions`, as strict as OpenAI's about keys, models and file names."""

import asyncio

from aiohttp import web

from tests.standins.model_hosted import _Server

_SUFFIXES = ("flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "ogg", "wav", "webm")


def error(status, message, code=None):
    body = {"error": {"message": message, "type": "invalid_request_error", "code": code}}
    return web.json_response(body, status=status)


class SpeechServer(_Server):
    key, model = "speech-key-123", "whisper-1"

    def __init__(self):
        self.words = "Hello."
        self.heard = []  # each upload's name, content and other fields
        self.responses = []  # given first
        self.hangs = False
        self.abandoned = asyncio.Event()

    @property
    def env(self):
        return {
            "CHANCERY_VOICE_URL": f"{self.url}/v1",
            "CHANCERY_VOICE_KEY": self.key,
            "CHANCERY_VOICE_MODEL": self.model,
        }

    def routes(self):
        return [web.post("/v1/audio/transcriptions", self._transcribe)]

    async def _transcribe(self, request):
        if (given := request.headers.get("Authorization")) != f"Bearer {self.key}":
            return error(401, f"Incorrect API key provided: {given}.", "invalid_api_key")
        form = dict(await request.clone(client_max_size=25 * 2**20).post())
        if not isinstance(file := form.pop("file", None), web.FileField) or "model" not in form:
            return error(400, "You must provide a file and a model.")
        with file.file:
            self.heard.append((file.filename, file.file.read(), form))
        if form["model"] != self.model:
            return error(404, f"The model `{form['model']}` does not exist.", "model_not_found")
        if (suffix := file.filename.rpartition(".")[2]) not in _SUFFIXES:
            return error(400, f"Unsupported file format {suffix}", "unsupported_value")
        if self.hangs:
            try:
                await asyncio.Event().wait()
            finally:
                self.abandoned.set()
        return self.responses.pop(0) if self.responses else web.json_response({"text": self.words})
