PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --dist loadfile

.PHONY: demo test test-all bench chaos fuzz lint train translations constraints

demo: .venv/installed
	GROUPDESK_DATA_DIR=.demo $(BIN)/groupdesk demo $(ARGS)

test: .venv/installed-test
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/installed-test
	$(PYTEST) $(ARGS)

bench: .venv/installed-test
	$(BIN)/python -m tests.bench $(ARGS)

chaos: .venv/installed-test
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: .venv/installed-fuzz .venv/installed-test
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m tests.chaos.fuzzing $(ARGS)

lint: .venv/installed-lint .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

train: .venv/installed-train
	$(BIN)/python -m tests.training $(ARGS)

translations: .venv/installed
	GROUPDESK_DATA_DIR=.demo $(BIN)/python manage.py makemessages --locale zh_Hans --ignore tests --no-location --no-obsolete --no-wrap
	GROUPDESK_DATA_DIR=.demo $(BIN)/python manage.py compilemessages --locale zh_Hans --ignore .venv

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --editable '.[test,fuzz,lint,train]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@
