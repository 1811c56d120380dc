"""For the tests of meetings: the endpoint served, a poster of captions, and a model that takes notes."""

import json
import re

import aiohttp

from bots.serving.captions import captions_served
from bots.settings import Settings

MEET = "https://meet.google.com/abc-mnop-xyz"
TEAMS = "https://teams.microsoft.com/l/meetup-join/19%3ameeting_NzA5Yw%40thread.v2/0?context=%7b%7d"
PAIRING = re.compile(r"http\S+/captions#\S+")


def served(bot, **settings):
    settings = Settings(_env_file=None, **{"captions_listen": "0"} | settings)
    return captions_served(settings, bot.services, lambda phrase: None)


async def pairing_in(chat):
    return PAIRING.search((await chat.sees(lambda message: PAIRING.search(message.text))).text)[0]


def caption(block, text, speaker="Anna", revision=1, stream="one", **times):
    return {"stream": stream, "block": block, "revision": revision, "speaker": speaker, "text": text} | times


async def post(pairing, *captions, body=None):
    """The status of the answer."""
    url, _, secret = pairing.partition("#")
    body, headers = body or json.dumps({"captions": captions}), {"Authorization": f"Bearer {secret}"}
    async with aiohttp.request("POST", url, data=body, headers=headers) as response:
        return response.status


def lines_in(call):
    """The number, the speaker and the words of each line that the model was shown."""
    return re.findall(r"^\[(\d+)\] ([^:\n]+): (.*)$", call["messages"][-1]["content"], re.MULTILINE)


def secretary(call):
    """Notes as a small model takes them: it finds the plain cases, and miscounts the lines."""
    lines, decisions, actions = lines_in(call), [], []
    for number, _, text in lines:
        if found := re.match(r"(?:We decided to|Решили) (.*)", text):
            decisions.append({"text": found[1], "line": int(number) + 7})
        if found := re.match(r"(?:I will|Я) (.*) ((?:by|до) \w+)", text):
            actions.append({"what": found[1], "who": "I", "when": found[2], "line": int(number)})
    return json.dumps({"summary": lines[-1][2], "decisions": decisions[:8], "actions": actions[:8]})


def vtt(speeches, seconds=6):
    def clock(at):
        return f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02}.000"

    cues = (
        f"{clock(place * seconds)} --> {clock(place * seconds + seconds)}\n<v {speaker}>{text}</v>"
        for place, (speaker, text) in enumerate(speeches)
    )
    return "\n\n".join(["WEBVTT", *cues]).encode()
