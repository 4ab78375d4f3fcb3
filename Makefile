PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: site serve test quick lint bench browser clean

site: .venv/.site
	$(BIN)/mkdocs build --strict

serve: .venv/.site
	$(BIN)/mkdocs serve

test: lint browser site
	$(BIN)/proofpress check
	$(BIN)/pytest -n 2

quick: lint
	$(BIN)/pytest -q -n 2 -m "not builds"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python benchmarks/run.py

# Chromium from PATH; failing that, Debian's package; failing that, Playwright's own.
browser: .venv/.dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

clean:
	rm -rf site .cache

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	@touch $@

.venv/.dev: requirements-dev.txt requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	@touch $@ .venv/.site
