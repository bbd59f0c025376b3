PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test bench install lint refresh browsers

serve: install
	$(BIN)/aeious serve

test: lint browsers
	$(BIN)/pytest --nbval book tests -n 2 --dist loadscope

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

browsers: .venv/dev-installed
	sh tools/install_browsers.sh

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@
