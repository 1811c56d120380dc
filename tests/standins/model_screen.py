"""A SetupScreen that keeps what it is told."""

import asyncio

from core.texts import LANGUAGES


class Screen:
    def __init__(self):
        self.lines = []
        self.bars = []  # (done, total)
        self.questions = 0
        self.agrees = True
        self.attentive = asyncio.Event()  # cleared: nobody answers yet
        self.attentive.set()

    @property
    def text(self):
        return "\n".join(self.lines)

    def say(self, phrase):
        assert all(phrase.plain(language) for language in LANGUAGES)
        self.lines.append(phrase.plain())

    def progress(self, label, done, total):
        self.bars.append((done, total))

    async def confirm(self, question):
        self.questions += 1
        await self.attentive.wait()
        return self.agrees
