import copy
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.faults.evidence import Call, Evidence, Shown, Stored
from benchmarks.faults.judge import Broken, judge
from benchmarks.faults.plan import FEWEST, Kind, Place, Request, make_plan
from benchmarks.faults.run import FAULTS, fault_run

ROOT = Path(__file__).parents[2]
HERE = Place("telegram", 1)
KEPT = "The model is unavailable.\n\nYour request is kept, and I will run it when the model answers."


@pytest.mark.timeout(400)
@pytest.mark.skipif(sys.platform != "linux", reason="the disk is filled through prlimit")
async def test_a_short_fault_run_breaks_no_promise(tmp_path):
    report = await fault_run(tmp_path, FEWEST, seed=1)
    assert not report.verdict.violations, str(report)
    assert all(report.struck[fault] for fault in FAULTS), str(report)


def test_the_seed_settles_the_plan():
    plan = make_plan(2000, 7)
    assert plan == make_plan(2000, 7) != make_plan(2000, 8)
    assert len(plan) == 2000 and {request.kind for request in plan} == set(Kind)
    assert len({request.place for request in plan}) == 32


@pytest.fixture
def sound():
    """The evidence of a run in which nothing went wrong. Message N was sent at N seconds."""
    requests = [
        Request(1, HERE, Kind.IMPORT),
        Request(2, HERE, Kind.TALK, words=4),
        Request(3, HERE, Kind.TALK, words=1),
        Request(4, HERE, Kind.SET),
        Request(5, HERE, Kind.PRESS, edit=4),
        Request(6, HERE, Kind.KILLS, words=1),
        Request(7, HERE, Kind.TALK, words=1),
    ]
    texts = [
        "Terms is imported",
        "a2w0 a2w1",
        "a2w2 a2w3",
        "a3w0",
        "Proposal P1: q4",
        "Keeper: Saved P1",
        "I have set “q6” aside. Your request is kept",
        "a7w0",
    ]
    shown = [Shown(HERE, text, [Call(at, life=1)]) for at, text in enumerate(texts)]
    stored = Stored([2, 3, 7], {1: [4]}, {1: 2}, {6: "kept"})
    return Evidence(requests, shown, stored, model_calls=Counter({2: 1, 3: 1, 6: 5, 7: 1}))


def swap(items, index):
    items[index : index + 2] = items[index + 1], items[index]


def repeat(evidence, index, text=None, *, life=1):
    """Follows a message with a copy. It and all after it come from this life of the process."""
    evidence.shown.insert(index + 1, copy.deepcopy(evidence.shown[index]))
    evidence.shown[index].text = text or evidence.shown[index].text
    for message in evidence.shown[index + 1 :]:
        message.calls = [Call(message.calls[0].at + 0.5, life)]


@pytest.mark.parametrize(
    ("broken", "spoil"),
    [
        (Broken.LOST, lambda run: run.shown.pop(2)),
        (Broken.LOST, lambda run: run.shown.pop(5)),
        (Broken.LOST, lambda run: run.shown.pop()),
        (Broken.LOST, lambda run: run.stored.questions.remove(3)),
        (Broken.LOST, lambda run: run.stored.unfinished.update({3: "waiting"})),
        (Broken.LOST, lambda run: setattr(run.stored, "unsent", 1)),
        (Broken.ORDER, lambda run: swap(run.shown, 1)),
        (Broken.ORDER, lambda run: swap(run.shown, 2)),
        (Broken.ORDER, lambda run: swap(run.stored.questions, 0)),
        (Broken.DOUBLED, lambda run: run.stored.wordings[1].append(4)),
        (Broken.DOUBLED, lambda run: run.stored.versions.update({1: 3})),
        (Broken.DOUBLED, lambda run: run.stored.questions.append(7)),
        (Broken.DUPLICATE, lambda run: repeat(run, 3)),
        (Broken.DUPLICATE, lambda run: repeat(run, 5)),
        (Broken.STRAY, lambda run: repeat(run, 1, "a2w0 …")),
        (Broken.STRAY, lambda run: repeat(run, 1, KEPT)),
        (Broken.STRAY, lambda run: (repeat(run, 1, "a2w0"), setattr(run.shown[1], "streaming", True))),
        (Broken.POISON, lambda run: run.shown.pop(6)),
        (Broken.POISON, lambda run: run.model_calls.update({6: 50})),
        (Broken.POISON, lambda run: run.stored.unfinished.update({6: "waiting"})),
        (
            Broken.INNOCENT,
            lambda run: setattr(run.shown[3], "text", "I have set q3 aside. Your request is kept"),
        ),
        (Broken.DAMAGE, lambda run: run.deaths.append("status 1")),
        (Broken.DAMAGE, lambda run: setattr(run.stored, "integrity", "row 3 missing from index")),
    ],
)
def test_each_check_of_the_judge_can_fail(sound, broken, spoil):
    assert not judge(sound).violations
    spoil(sound)
    assert {kind for kind, _ in judge(sound).violations} == {broken}


@pytest.mark.parametrize(("text", "tally"), [(None, "duplicates"), ("a3 …", "stranded")])
def test_only_the_send_window_excuses_a_second_message(sound, text, tally):
    def excused(**changes):
        verdict = judge(Evidence(**vars(sound) | changes))
        assert bool(verdict.violations) != bool(getattr(verdict, tally))
        return dict(getattr(verdict, tally))

    repeat(sound, 3, text, life=2)
    assert excused(kills={1: 3.2}) == {"kill": 1}
    assert excused(kills={1: 60}) == {}
    assert excused(kills={1: 60}, outages=[(3, 59)]) == {"kill": 1}
    sound.shown[2].calls.append(Call(3.1, life=1))  # the process went on, so it had recorded the send
    assert excused(kills={1: 3.2}) == {}
    sound.shown[3].calls[0].answer_lost = True
    assert excused() == {"lost answer": 1}


def test_only_a_request_kept_with_a_notice_may_be_overtaken(sound):
    sound.shown[1:4] = sound.shown[3], *sound.shown[1:3]
    sound.model_calls[2] += 1
    assert [kind for kind, _ in judge(sound).violations] == [Broken.ORDER]
    sound.shown.insert(1, Shown(HERE, KEPT, [Call(0.5, life=1)]))
    verdict = judge(sound)
    assert (verdict.violations, verdict.kept) == ([], {2})


def test_the_page_on_faults_names_only_tests_that_exist():
    page = (ROOT / "docs" / "faults.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+) \|.*\|(.*)\|$", page, re.MULTILINE)
    assert [int(number) for number, _ in rows] == list(range(1, len(rows) + 1)) != []
    for _, cell in rows:
        named = re.findall(r"\[`(test_\w+)`\]\(\.\./(\S+?)\)", cell)
        assert named, cell
        for name, path in named:
            assert f"def {name}(" in (ROOT / path).read_text("utf-8"), name
