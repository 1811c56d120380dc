"""Several hosts and several models, as people in a chat meet them."""

import pytest
from pydantic import ValidationError

from bots.settings import Settings
from tests.core.drafting.support import objections, outline, task_of
from tests.harness import eventually, on_both_messengers
from tests.standins.model import ModelServer


@on_both_messengers
async def test_an_answer_that_dies_half_way_is_written_anew_by_another_host(bot, chat, model):
    async with ModelServer() as second:
        await bot.restart(OLLAMA_HOST=f"{model.url},{second.url}")
        model.default, second.default = "Doomed words never end.", "A whole answer."
        model.hold(after=2)
        second.hold(after=2)
        await chat.ask("hello", "Doomed words")
        await model.stop()
        await eventually(lambda: any("A whole" in message.text for message in chat.messages))
        assert "Doomed" not in chat.transcript
        second.release()
        await bot.idle()
        assert [message.text for message in chat.messages] == ["A whole answer."]


async def test_each_role_has_its_model_and_window_until_an_owner_chooses_one(bot, chat, model):
    model.install("pen", window=4096)
    model.install("eye")
    await bot.restart(role_models="lawyer=ollama:pen, Expert=ollama:eye")
    await chat.upload("plan.md", outline("Scope"), "/import")
    forms = {"objections": objections(), "prose": "The works are listed."}
    model.default = lambda call: forms[task_of(call)]
    await chat.ask("/draft all", "P1")
    await chat.ask("/save J1", "Saved")
    await chat.ask("/history", "ollama:pen")
    await chat.ask("hello", "listed")
    used = [(call["model"], call["options"]["num_ctx"]) for call in model.calls]
    assert used == [("pen", 4096), ("eye", 8192), (model.name, 8192)]
    assert [load["model"] for load in model.loads] == [model.name] * 2  # once for each start
    shown = (await chat.ask("/model", "Roles: lawyer\nModel: ollama:pen")).text
    assert "no text is sent" not in shown

    await chat.ask(f"/model ollama:{model.name}", "no text is sent")
    await chat.say("/review 1")
    await bot.idle()
    assert (task_of(model.calls[-1]), model.calls[-1]["model"]) == ("objections", model.name)
    await chat.say("/model ollama:eye all")
    await eventually(lambda: model.loads[-1]["model"] == "eye")


@pytest.mark.parametrize("text", ["judge=ollama:a", "lawyer", "lawyer=a", "talk=ollama:a,talk=ollama:b"])
def test_a_wrong_list_of_roles_is_refused(text, tmp_path):
    with pytest.raises(ValidationError, match=r"should look like|two models"):
        Settings(_env_file=None, home=tmp_path, role_models=text)
