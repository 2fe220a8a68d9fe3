PYTHON ?= python3
BIN := .venv/bin
# The pins are complete, and Python compiles what it imports, which is a fraction of what comes.
INSTALL := $(BIN)/pip install --quiet --no-deps --no-compile
COMPILE := $(BIN)/python -m carrom_site.kernels
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder

.PHONY: install run check test test-sqlite test-postgresql test-installs kernels
.PHONY: lint lint-python lint-scripts pins

install: .venv/.site .venv/.dev

run: .venv/.site
	$(BIN)/carrom serve $(ARGS)

test: test-sqlite test-postgresql

# One worker more than two cores can run, since a test often waits for a server or the browser.
test-sqlite: .venv/.dev kernels
	$(PYTEST) -n 3

test-postgresql: .venv/.dev kernels
	$(BIN)/pytest --postgresql

test-installs: .venv/.dev
	$(BIN)/pytest tests/site/installs.py

# Otherwise each worker would compile for itself whatever has changed.
kernels: .venv/.site
	$(COMPILE)

lint: lint-python lint-scripts

lint-python: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/carrom makemigrations --check --dry-run --settings tests.settings

lint-scripts: node_modules/.package-lock.json
	npx tsc --checkJs --project jsconfig.json
	npx eslint

# Needs uv.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-header pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra dev \
		-c requirements.txt pyproject.toml -o requirements-dev.txt

.venv/.packages: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Carrom needs Python 3.11 or newer.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.txt
	$(INSTALL) --editable .
	touch $@

.venv/.site: .venv/.packages
	$(COMPILE) # so that the first strike waits for no compiler
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

.venv/.dev: .venv/.packages requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	touch $@
