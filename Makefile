PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench reference

demo: .venv/has-package
	mkdir -p build
	rm -f build/demo.db
	$(BIN)/registrar demo build/demo.db

test: .venv/has-dev
	$(BIN)/python -m compileall -q cli ledger migrations projections
	$(BIN)/pytest -n auto

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m tests.bench

reference: .venv/has-dev
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
