import subprocess
import sys

from tests.forking import ROOT

CHECK = """
import adapters.telegram.platform
from aiogram.methods import SendPoll
from aiogram.types import Gift, Update
from pydantic import BaseModel

class Own(BaseModel):
    number: int

assert Own.__pydantic_complete__
assert not any(model.__pydantic_complete__ for model in (SendPoll, Gift, Update))
assert SendPoll(chat_id=1, question="?", options=[{"text": "yes"}]).options[0].text == "yes"
"""


def test_aiograms_schemas_are_built_at_first_use_and_no_one_elses():
    subprocess.run([sys.executable, "-c", CHECK], cwd=ROOT, check=True)
