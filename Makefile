PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench pictures reference windows

demo: $(VENV)/has-package
	mkdir -p build
	rm -f build/demo.db
	$(BIN)/registrar demo build/demo.db

test: $(VENV)/has-dev
	$(BIN)/python -m compileall -q cli ledger migrations projections
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-bench
	$(BIN)/python -m tests.bench

windows: $(VENV)/has-package
	PYTHON=$(BIN)/python tests/windows/run

pictures: $(VENV)/has-dev
	$(BIN)/python -m tests.manual.pictures

reference: $(VENV)/has-dev
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-package: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
