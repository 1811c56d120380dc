from core.style.files import read_style


async def test_a_style_is_set_from_chat_exported_and_loaded_back(supply):
    await supply.ask("/style contract", "commercial lawyer")
    for setting, shown in (
        ("tone Terse.", "Tone: Terse."),
        ("fact We are the buyer.\nWe pay in euros.", "2. We pay in euros."),
        ("fact remove 1", "1. We pay in euros."),
        ("required escrow, must, not shall", "escrow; must, not shall."),
        ('banned words: add "hereof"', "etc, hereof."),
        ("banned remove etc", "void, hereof."),
        ("depth 13", "from 1 to 12"),
        ("stance другая сторона", "reviews as: the other side"),
        ("position Audit: once a year", "6. Audit: once a year"),
        ("position remove liability", "5. Audit"),
        ("persona = “A notary”", "Persona: A notary\nTone: Terse."),
        ("fact " + "long " * 250, "the facts that concern it most"),
        ("colour red", "To change the house style"),
    ):
        await supply.ask(f"/style {setting}", shown)
    await supply.ask("/check", "requires “escrow”")
    exported = (await supply.ask("/style export", lambda message: message.content)).content
    assert read_style(exported).stance == "opponent"

    await supply.upload("bad.toml", b'tone = "New"\nmax_dept = 2', "/style")
    await supply.sees("Did you mean “max_depth”")
    await supply.ask("/style", "Tone: Terse.")
    await supply.ask("/style reset", "Banned words: —")
    assert (await supply.sees(lambda message: message.content)).content == exported  # the former one
    await supply.upload("ours.toml", exported, "/style")
    await supply.sees("Persona: A notary")
    assert (await supply.ask("/style export", lambda message: message.content)).content == exported
