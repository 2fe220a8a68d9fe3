PYTHON ?= python3
BIN := .venv/bin
# The pins are complete, and Python compiles what it imports, which is a fraction of what comes.
INSTALL := $(BIN)/pip install --quiet --no-deps --no-compile

.PHONY: install run test test-installs lint pins

install: .venv/.dev

run: .venv/.site
	$(BIN)/carrom serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder --postgresql

test-installs: .venv/.dev
	$(BIN)/pytest tests/site/installs.py

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc --checkJs --project jsconfig.json
	npx eslint
	$(BIN)/carrom makemigrations --check --dry-run --settings tests.settings

# Needs uv.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-header pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra dev \
		-c requirements.txt pyproject.toml -o requirements-dev.txt

.venv/.site: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Carrom needs Python 3.11 or newer.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.txt
	$(INSTALL) --editable .
	$(BIN)/python -m carrom_site.kernels # so that the first strike waits for no compiler
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

.venv/.dev: .venv/.site requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	touch $@
