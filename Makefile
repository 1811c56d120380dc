PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) and print(sys.executable)' 2>/dev/null)))
BIN := .venv/bin

.PHONY: run test lint docs page pins release-archive

run: .venv/installed
	@$(BIN)/python web/build.py || true
	@$(BIN)/chancery run

test: lint page
	$(BIN)/python -m compileall -q adapters bots core storage
	$(BIN)/pytest -n 2 --dist worksteal -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python web/build.py install
	npm --prefix web run --silent check

page:
	$(PYTHON) web/build.py

docs: .venv/installed
	$(BIN)/python -P -m bots.reference > docs/reference.md

# Once a release: see docs/upgrades.md.
release-archive: .venv/installed-dev
	$(BIN)/python -m tests.release.generate
	$(BIN)/pytest -q tests/release/test_upgrade.py

# Pins are made for every later Python too, and on 3.15 the MCP SDK asks for a pydantic that aiogram does not accept.
pins: | $(BIN)/uv
	echo 'pydantic>=2.11,<2.14' | $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate --override /dev/stdin pyproject.toml -o constraints.txt

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Chancery needs Python 3.11 to 3.14."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed
