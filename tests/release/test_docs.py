"""The manual names nothing that does not exist."""

import re

from tests.forking import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_somewhere():
    dead = [
        (page.name, path.name, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert dead == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {path for path, _ in links(PAGES[0])} == set()


def test_every_path_in_the_tree_exists():
    named = {
        path
        for page in PAGES
        for path in re.findall(r"`((?:adapters|bots|core|storage|tests)/[\w./]+)`", prose(page))
    }
    assert len(named) > 10
    assert [path for path in named if "NAME" not in path and not (ROOT / path).exists()] == []


def test_every_setting_is_in_the_reference():
    def settings(page):
        return set(re.findall(r"CHANCERY_[A-Z_]*[A-Z]\b", page.read_text("utf-8")))

    named = {
        name for page in PAGES if page.name != "plugins.md" for name in settings(page)
    }  # it makes some up
    assert named - settings(ROOT / "docs" / "reference.md") == set()
