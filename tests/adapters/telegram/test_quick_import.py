import importlib


def test_a_type_is_built_when_it_is_first_used():
    importlib.import_module("adapters.telegram")
    boosts = importlib.import_module("aiogram.types").UserChatBoosts
    assert not boosts.__pydantic_complete__

    source = {"source": "premium", "user": {"id": 1, "is_bot": False, "first_name": "User"}}
    boost = {"boost_id": "b", "add_date": 1, "expiration_date": 2, "source": source}
    assert boosts.model_validate({"boosts": [boost]}).boosts[0].source.user.id == 1
