"""The team's pipeline as a CrewAI Flow. It runs in CrewAI's own environment, and imports nothing of ours.

It calls the benchmark's workbench with a JSON line each way.
"""

import json
import os
import sys

URL, MODEL, ROUNDS = sys.argv[1], sys.argv[2], int(sys.argv[3])
CHANNEL = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)  # CrewAI prints as it likes


def only_loopback(event, arguments):
    """The environment switches telemetry off. This holds even if a later version renames the switches."""
    address = {"socket.getaddrinfo": arguments, "socket.connect": arguments[-1:] and arguments[-1]}.get(event)
    if address and address[0] != "127.0.0.1":
        raise PermissionError(f"The benchmark makes no outside calls: {address}")


sys.addaudithook(only_loopback)

from crewai import LLM, Agent, Crew, Task  # noqa: E402
from crewai.flow.flow import Flow, listen, or_, router, start  # noqa: E402


def bench(method, *arguments):
    print(json.dumps([method, *arguments]), file=CHANNEL)
    return json.loads(sys.stdin.readline())


def perform(role, expected, brief):
    form = brief["schema"] and {
        "type": "json_schema",
        "json_schema": {"name": role, "schema": brief["schema"]},
    }
    llm = LLM(
        model=MODEL,
        provider="ollama",
        base_url=f"{URL}/v1",
        max_tokens=brief["limit"],
        temperature=brief["temperature"],
        additional_params={"response_format": form} if form else {},
        timeout=24 * 3600,
    )
    agent = Agent(role=role, goal=expected, backstory=brief["system"], llm=llm, allow_delegation=False)
    task = Task(description=brief["user"], expected_output=expected, agent=agent)
    return Crew(agents=[agent], tasks=[task], tracing=False).kickoff().raw


class Pipeline(Flow):
    @start()
    def design(self):
        self.state["round"] = 0
        tries = (perform("Architect", "The spec.", bench("spec_brief")) for _ in range(2))
        return any(bench("take_spec", answer) for answer in tries)

    @router(design)
    def tests_first(self, has_spec):
        if has_spec and (brief := bench("tests_brief")):
            bench("take_tests", perform("Coder", "The tests.", brief))
        return "specified" if has_spec else "escalated"

    @listen(or_("specified", "revise"))
    def code(self):
        self.state["round"] += 1
        for _ in range(2):
            if bench("take_code", perform("Coder", "The code.", bench("code_brief"))):
                break
        if brief := bench("answers_brief"):
            perform("Coder", "The answers.", brief)
        return bench("test")

    @router(code)
    def review(self, is_worth_it):
        if is_worth_it:
            bench("take_review", perform("Reviewer", "The findings.", bench("review_brief")))
        if bench("is_approved"):
            return "approved"
        return "revise" if self.state["round"] < ROUNDS else "escalated"


if __name__ == "__main__":
    flow = Pipeline(tracing=False)
    print(file=CHANNEL)  # the imports are over, and the clock starts
    flow.kickoff()
