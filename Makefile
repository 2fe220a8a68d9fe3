PYTHON ?= python3
BIN := .venv/bin
# The pins are complete, and Python compiles what it imports, which is a fraction of what comes.
INSTALL := $(BIN)/pip install --quiet --no-deps --no-compile
COMPILE := $(BIN)/python -m carrom_site.kernels
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder
in = $(patsubst %,tests/$(1)/test_%.py,$(2))

# The tests that are repeated on PostgreSQL, since they depend on the database.
# Locks and constraints:
REPEATED := $(call in,matches,log setup sync) $(call in,players,clubs identity records)
REPEATED += $(call in,tournaments,deleting results) $(call in,signups,retention) $(call in,sol,again elsewhere)
REPEATED += $(call in,online,invites outages quick) $(call in,web,once prepared)
REPEATED += $(call in,series,standings)
# Lookups in JSON:
REPEATED += $(call in,matches,facts) $(call in,tournaments,stage_changes trail)
REPEATED += $(call in,transfer,absent_guests guests own_data)
# Search, order, sums and times:
REPEATED += tests/history $(call in,ratings,leaders online personas)
REPEATED += $(call in,players,accounts player_records)
REPEATED += $(call in,daily,attempts) $(call in,site,clock) $(call in,matches/pages,record)
# Values that a column refuses:
REPEATED += $(call in,transfer,bad_files)

# The tests of `make check`.
QUICK := $(call in,guards,answers) tests/laws tests/draws tests/rulings
QUICK += $(call in,matches,api log sync) $(call in,tournaments,cards results)
QUICK += $(call in,games,moves) $(call in,physics,closed_forms)

.PHONY: install run check test test-sqlite test-postgresql test-installs test-deployment kernels
.PHONY: test-outages
.PHONY: lint lint-python lint-scripts messages pins

install: .venv/.site .venv/.dev

run: .venv/.site
	$(BIN)/carrom serve $(ARGS)

check: lint-python kernels
	$(PYTEST) -n 2 --quiet $(QUICK) $(ALSO)

test: test-sqlite test-postgresql

# One worker more than two cores can run, since a test often waits for a server or the browser.
test-sqlite: .venv/.dev kernels
	$(PYTEST) -n 3 -m "not outage"

test-postgresql: .venv/.dev kernels
	$(BIN)/pytest --postgresql $(REPEATED)

test-installs: .venv/.dev
	$(BIN)/pytest tests/site/installs.py

# Needs Caddy 2.11, and root for the test of `--lan`.
test-deployment: .venv/.dev kernels
	$(BIN)/pytest tests/site/deployment.py tests/site/lan.py

# Needs strace.
test-outages: .venv/.dev kernels
	$(BIN)/pytest tests/site/outages.py
	$(BIN)/pytest -m outage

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

# Needs GNU gettext.
messages: .venv/.packages
	$(BIN)/carrom update_messages

# Installing the project compiles its translations.
.venv/.packages: requirements.txt pyproject.toml $(wildcard carrom_site/locale/*/*/*.po)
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
