"""What a refusal says."""

import pytest

from core.texts import Refusal


async def refused(attempt, language="en"):
    with pytest.raises(Refusal) as caught:
        await attempt
    assert caught.value.phrase.plain("en") != caught.value.phrase.plain("ru")
    return caught.value.phrase.plain(language)
