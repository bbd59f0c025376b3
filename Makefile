PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

.PHONY: serve check quick-tests test all-tests bench install lint refresh browsers browser-programs

serve: install
	$(BIN)/aeious serve

check: .venv/dev-installed
	$(MAKE) -j 2 lint quick-tests

quick-tests: .venv/dev-installed
	$(PYTEST) -q -m "not slow" --ignore tests/browser

test:
	$(MAKE) -j 2 lint all-tests

all-tests: browsers
	$(PYTEST) --nbval book tests

bench: browsers
	PYTHONPATH=tests $(BIN)/python -m bench $(PARTS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# Stores each page's present answers, which nbval compares.
refresh: .venv/dev-installed
	$(BIN)/python tools/refresh_pages.py

install: .venv/installed

browsers: .venv/dev-installed browser-programs

# It needs no Python, so with -j it runs beside pip.
browser-programs:
	sh tools/install_browsers.sh

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

# Most modules are never imported, so Python compiles each on first use, and keeps the result.
unexport PYTHONDONTWRITEBYTECODE
.venv/dev-installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev]'
	touch .venv/installed $@
