# Each target sets up its own environment in .venv, and needs only Python 3.11 or later.
# If python3 is older, name another: make solve PYTHON=python3.12

PYTHON ?= python3
WORD ?= raise
# With no LISTS, the game is the real one. With a name such as nyt-2022, it is the plain one.
LISTS ?=
HOURS ?= 8
# MODE is normal for `make solve` and `make card`, and hard for `make trees`, unless it is given.

# With no OPENING, `make card` makes the shipped card streak-5, or with a MODE one like streak-30.hard.
ifndef OPENING
ifeq ($(filter-out normal,$(MODE)),)
CARD_FILE := $(if $(LISTS)$(STOP_AT)$(ENTRIES),,-o trees/streak-5.sheet.json)
OPENING := combs,glint,pared
STOP_AT ?= 4
ENTRIES ?= 5
else
OPENING := palms
ENTRIES ?= 30
endif
endif

BIN := .venv/bin
WORDTREE := $(BIN)/python -m wordtree
SOLVE_MODE := $(or $(MODE),normal)
TREES_MODE := $(or $(MODE),hard)
COMMA := ,
SOLVED := trees/$(subst $(COMMA),-,$(shell echo '$(WORD)' | tr A-Z a-z))$(addprefix \
	.,$(LISTS))$(filter-out .normal,.$(SOLVE_MODE)).json
GAME := $(addprefix --lists ,$(LISTS))

.PHONY: solve card trees examples page test check-page check-install bench

solve: .venv/installed
	$(WORDTREE) solve $(WORD) $(GAME) --mode $(SOLVE_MODE)
	$(WORDTREE) verify $(SOLVED)

# A card of ENTRIES entries may lose, which is exit code 1 and no failure here.
card: .venv/installed
	$(WORDTREE) sheet $(OPENING) $(GAME) --mode $(SOLVE_MODE) $(CARD_FILE) \
		$(if $(STOP_AT),--stop-at $(STOP_AT)) $(if $(ENTRIES),--entries $(ENTRIES) || test $$? = 1)

trees: .venv/installed
	$(WORDTREE) batch $(GAME) --mode $(TREES_MODE) --hours $(HOURS)

# The trees that are kept in the repository.
examples: .venv/installed
	for word in raise aesir tarse; do $(WORDTREE) solve $$word -o trees/$$word.json || exit; done
	for word in tarse stare; do \
		$(WORDTREE) solve $$word --hard --net answers -o trees/$$word.hard.json || exit; done
	$(WORDTREE) solve sater -o trees/likely.json
	$(WORDTREE) solve slept --hard -o trees/likely.hard.json
	$(WORDTREE) solve slant --net accepted -o trees/any-word.json
	$(WORDTREE) verify trees/*.json

page: .venv/installed
	$(WORDTREE) page

# What needs npm or a browser is skipped without it, unless WORDTREE_REQUIRE_TOOLS is set.
test: .venv/installed-for-tests check-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 wordtree
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -rfEs

ifneq ($(shell command -v npm)$(WORDTREE_REQUIRE_TOOLS),)
check-page: node_modules/installed
	npm run --silent check
else
check-page:
	@echo "Skipping the page's lint and type checks: install Node.js 20 or later, with npm."
endif

# From each of SOURCES (wheel, sdist, git; default all), with each of PYTHONS.
check-install: .venv/installed-for-tests
	$(BIN)/python -m tests.clean_install $(SOURCES) $(addprefix --python ,$(PYTHONS))

bench: .venv/installed
	$(BIN)/python -m benchmarks.run $(ROWS) $(if $(PEER),--peer '$(PEER)') \
		$(if $(TABLES),--tables '$(TABLES)') $(if $(AGAINST),--against '$(AGAINST)')

node_modules/installed: package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@

# Nothing is made before the check, and a .venv that a failed run left gets its Python anew.
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
TOO_OLD := wordtree needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12

.venv/installed: pyproject.toml
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || { \
		$(PYTHON) -c '$(NEW_ENOUGH)' || { echo "$(TOO_OLD)" >&2; exit 1; }; \
		rm -f $(BIN)/python*; $(PYTHON) -m venv .venv; }
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test]'
	touch $@
