import json
import re
from collections import Counter

from core.documents.parsing import parse
from core.documents.references import article_references
from core.documents.tree import Kind, Markup
from tests.core.drafting.support import answers, around_section, objections, section_of, task_of
from tests.harness import chancery, environment, eventually, prompt_of, running

CHAPTERS = ["Общие положения", "Права читателей", "Фонды", "Надзор", "Заключительные положения"]
SUBJECTS = [
    "учёт",
    "выдача",
    "возврат",
    "хранение",
    "списание",
    "закупка",
    "оцифровка",
    "охрана",
    "отчёт",
    "проверка",
    "жалобы",
    "штрафы",
]
TITLES = [f"{subject.capitalize()} {of}" for of in ("книг", "рукописей") for subject in SUBJECTS]
STYLE = """
base = "закон"
persona = "Ты составитель законов Вольного города."
facts = ["Надзор ведёт Книжная палата."]
banned_words = ["незамедлительно"]
"""


def cited_by(number):
    return number * 7 % 24 + 1 if number * 7 % 24 + 1 != number else 1


class Script:
    """A model with a small one's habits: its own numbers, preambles, extra articles and banned words."""

    def __init__(self, model):
        self.model, self.titles = model, iter(TITLES)

    def __call__(self, call):
        task = task_of(call)
        if task == "title":
            sections = [{"title": f"Глава 9. {title}", "point": title} for title in CHAPTERS]
            return json.dumps({"title": "Закон о библиотеках", "sections": sections})
        if task == "sections":
            wanted = call["format"]["properties"]["sections"]["maxItems"]
            return json.dumps(
                {"sections": [{"title": next(self.titles), "point": "Порядок."} for _ in range(wanted)]}
            )
        heading, text = section_of(call)
        number = int(re.search(r"\d+", heading)[0])
        if task == "objections":
            return objections(*[("ведёт учёт", "Не сказано, какой.", "major")] * ("ведёт учёт" in text))
        if task == "answers":
            old, new = ("незамедлительно", "сразу") if number % 2 else ("ведёт учёт", "ведёт общий учёт")
            return answers(("fixed", "Исправлено.", old, new))
        if number == 14 and self.model.hold_at_14:
            self.model.hold(after=3)
        duty = "действует незамедлительно" if number % 2 else "ведёт учёт"
        return (
            f"Вот текст статьи:\n\n1. Библиотека № {number} {duty}.\n\n"
            f"2. Применяются правила статьи {cited_by(number)} настоящего Закона.\n\n"
            f"Статья {number + 1}. Лишняя\n\nЛишний текст."
        )


async def test_a_russian_law_is_drafted_in_a_custom_style_through_a_crash(model, tmp_path):
    home = tmp_path / "home"
    env = environment(home, model)
    (tmp_path / "city.toml").write_text(STYLE, encoding="utf-8")
    model.default, model.hold_at_14 = Script(model), True
    lines = [
        "/doc new закон о библиотеках, 5 глав и 24 статьи. Книги выдаются на 30 дней.",
        "/doc skip",
        "утверждаю",
        "/style city.toml",
        "напиши всё",
    ]

    def written():
        return Counter(section_of(call)[0] for call in model.calls if task_of(call) == "prose")

    async with running(env, "chat") as process:
        process.stdin.write("\n".join([*lines, ""]).encode())
        await eventually(lambda: len(written()) == 14, timeout=100)
        process.kill()
    model.hold_at_14 = False
    model.release()
    status, out, _ = await chancery(env, "chat", lines=["прими все", "/check", "/export md"])
    assert status == 0 and "P1–P24" in out, out

    [export] = (home / "exports").glob("*-v2.md")
    law = parse(export.read_text("utf-8"), Markup.MARKDOWN)
    chapters = [section for section in law.walk() if section.kind is Kind.CHAPTER]
    assert [(one.number, one.title) for one in chapters] == [(str(n), t) for n, t in enumerate(CHAPTERS, 1)]
    assert [(one.number, one.title) for one in law.articles] == [(str(n), t) for n, t in enumerate(TITLES, 1)]
    cited = article_references(law)
    for number, article in enumerate(law.articles, 1):
        assert cited[article.id] == [str(cited_by(number))]
        assert [clause.number for clause in article.children] == [f"{number}(1)", f"{number}(2)"]
        assert (
            f"Библиотека № {number} {'действует сразу' if number % 2 else 'ведёт общий учёт'}."
            in article.content
        )
    assert not re.search("Лишн|Вот текст|незамедлительно", law.source)
    assert "no errors" in out
    assert "не попало в проект: “30 дней”" in out
    assert [count for count in written().values() if count > 1] == [2]  # only the one that was cut off
    drafting = [call for call in model.calls if task_of(call) in ("prose", "objections", "answers")]
    assert all(
        "Вольного города" in prompt_of(call) and "Книжная палата" in prompt_of(call) for call in drafting
    )
    assert max(map(around_section, drafting)) <= 8000
