from hypothesis import given, settings
from hypothesis import strategies as st

from core.conversation.prompt import chat_request
from core.conversation.records import History, Message
from core.model.port import PromptMessage
from core.model.window import Window

texts = st.builds(
    lambda word, times: word * times, st.sampled_from(["law ", "закон ", "12,", "🙂"]), st.integers(1, 4000)
)


@settings(max_examples=40)
@given(st.lists(texts, max_size=14), texts, texts, st.sampled_from([1024, 4096, 8192]))
def test_any_history_is_fitted_with_room_to_answer_and_keeps_the_last_messages(
    earlier, summary, question, size
):
    messages = tuple(Message(role, text, "") for text in earlier for role in ("user", "assistant"))
    window = Window("any", size)
    request = chat_request(History(summary, messages), Message("user", question, ""), 6, window)
    assert window.count_prompt(request.messages) + request.max_tokens <= size
    assert request.max_tokens >= window.answer_room
    if size > 1024:
        assert len(request.messages) >= 2 + min(6, len(messages))


def test_cyrillic_is_counted_at_no_less_than_its_usual_cost():
    text = "Оператор обязан уведомить уполномоченный орган. " * 500
    assert Window("any", 8192).count(text) >= len(text) / 2.2


def test_one_costly_message_does_not_shrink_the_window_for_good():
    window, prose = Window("any", 8192), [PromptMessage("user", "The tenant shall pay the rent. " * 200)]
    usual = window.count_prompt(prose)
    window.learn([PromptMessage("user", "QUJDREVG" * 400)], 2400)
    assert window.count_prompt(prose) > 2 * usual
    for _ in range(5):
        window.learn(prose, usual * 9 // 10)
    assert window.count_prompt(prose) == usual
