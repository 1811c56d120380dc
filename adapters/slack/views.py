"""Forms and the home page as Block Kit views."""

from collections.abc import Iterator, Sequence

from adapters.slack.incoming import Payload
from adapters.slack.outgoing import Block, context, plain_text, remark, render
from adapters.slack.places import is_user
from core.overview import Choice, Field, Form, Home, Input, Listed
from core.replies import Button
from core.richtext import RichText
from core.texts import Phrase

MAX_TITLE, MAX_HINT, MAX_INPUT = 24, 2000, 3000


def modal(form: Form, metadata: str, in_thread: bool) -> Block:
    return {
        "type": "modal",
        "callback_id": form.key.kind.value,
        "private_metadata": metadata,
        "title": plain_text(form.title, MAX_TITLE),
        "submit": plain_text(form.submit, MAX_TITLE),
        "close": plain_text(form.cancel, MAX_TITLE),
        "blocks": [*render(form.note, (), in_thread)["blocks"], *map(_input, form.fields)],
    }


def option(choice: Choice) -> Block:
    about = {"description": plain_text(choice.about)} if choice.about else {}
    return {"text": plain_text(choice.label), "value": choice.value, **about}


def answers(view: Payload) -> dict[str, str]:
    states = (item for block in view.get("state", {}).get("values", {}).values() for item in block.items())
    return {name: (state.get("selected_option") or state).get("value") or "" for name, state in states}


def home(page: Home, user: str, answered_in: str, *, knows_channels: bool) -> Block:
    """`answered_in` is the chat that a button has just been answered in, if any."""
    language = page.language

    def say(phrase: Phrase) -> list[Block]:
        return _entry(phrase.rich(language), (), "")

    if not page.admitted:
        return {"type": "home", "blocks": say(Phrase("slack-home-stranger"))}
    blocks = _entry(RichText(), page.buttons, f"{user}:top")[1:]
    if answered_in:
        name = "slack-home-answered-private" if is_user(answered_in) else "slack-home-answered"
        blocks.append(context(remark(name, language, answered_in)))
    blocks += _shelf(Phrase("home-waiting"), page.waiting, language)
    blocks += _shelf(Phrase("home-documents"), page.others, language)
    blocks += [] if page.waiting or page.others else say(Phrase("home-empty"))
    blocks += say(Phrase("home-more", count=page.more)) if page.more else []
    blocks += [] if knows_channels else say(Phrase("slack-home-unchecked"))
    return {"type": "home", "blocks": blocks}


def chat_of(action: Payload) -> str:
    """The chat that a button at home acts in."""
    return str(action["block_id"]).partition(":")[0]


def _shelf(title: Phrase, documents: Sequence[Listed], language: str) -> Iterator[Block]:
    if documents:
        yield {"type": "header", "text": plain_text(title.plain(language))}
    for one in documents:
        chat = one.chat.chat
        text, *actions = _entry(one.text, one.buttons, f"{chat}:{one.buttons[0].document}")
        where = remark("slack-home-private" if is_user(chat) else "slack-home-channel", language, chat)
        yield from (text, context(where), *actions, {"type": "divider"})


def _entry(text: RichText, buttons: Sequence[Button], block_id: str) -> list[Block]:
    first, *actions = render(text, buttons, in_thread=False)["blocks"]
    return [first, *(block | {"block_id": block_id} for block in actions)]


def _input(field: Field) -> Block:
    element: Block
    if field.input is Input.TEXT:
        element = {"type": "plain_text_input", "multiline": True, "max_length": MAX_INPUT}
    elif field.input is Input.CHOICE:
        element = {"type": "static_select", "options": list(map(option, field.choices))}
    else:
        element = {"type": "external_select", "min_query_length": 0}
    if field.initial:
        element["initial_option"] = option(field.initial)
    return {
        "type": "input",
        "block_id": field.name,
        "label": plain_text(field.label),
        "hint": plain_text(field.hint, MAX_HINT),
        "optional": field.optional,
        "element": element | {"action_id": field.name},
    }
