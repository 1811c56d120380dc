from tests.core.drafting.support import around_section, objections, section_of
from tests.harness import prompt_of


def code(articles):
    def article(n):
        text = {
            1: "В настоящем Кодексе используются следующие понятия:\n\nреестр - перечень всех судов.",
            3: "Пошлина вносится до выхода в море.",
            7: "Якорная стоянка разрешена только на рейде.",
            articles - 1: f"Капитан отвечает за исполнение статьи {articles // 2} настоящего Кодекса.",
            articles // 2: "Якорная стоянка вносится в реестр по правилам статьи 3 настоящего Кодекса.",
        }.get(n, "Стороны действуют добросовестно и разумно. " * 5)
        chapter = f"Глава {n // 10 + 1}. Прочие положения\n\n" if n % 10 == 1 else ""
        return f"{chapter}Статья {n}. Правило номер {n}\n\n{text}\n\n"

    return ("Морской кодекс\n\n" + "".join(map(article, range(1, articles + 1)))).encode()


async def test_the_notes_hold_what_bears_on_the_section_and_do_not_grow_with_the_document(chat, model):
    sizes = []
    for articles in (40, 400):
        await chat.upload(f"code-{articles}.txt", code(articles), "/import")
        await chat.ask(f"/draft {articles // 2} перепиши", "passages of 3")
        prompt = prompt_of(model.calls[-1])
        for wanted in ("Пошлина вносится", "Капитан отвечает", "перечень всех судов", "только на рейде"):
            assert wanted in prompt
        assert f"Статья {articles // 2 + 1}. Правило" in prompt
        sizes.append(around_section(model.calls[-1]))
    assert sizes[1] < 1.1 * sizes[0]

    # The notes give way to a long question, which is never cut.
    question = "Верно ли это? " * 320
    model.will_say(objections())
    await chat.ask(f"/review 200 {question[:4000]}", "No objections")
    assert question[:3990] in prompt_of(model.calls[-1])
    assert section_of(model.calls[-1])[1] == "Noted."
    assert around_section(model.calls[-1]) <= 8000
