PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: install run test test-clients test-deployment test-firefox test-plugins test-wheels lint openapi format-page

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Treering needs Python 3.11 or later: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,mcp,rl]'
	touch $@

run: install
	exec $(BIN)/treering serve $(ARGS)

# One worker more than two cores can run, since many a test waits for a clock or a browser.
test: install
	$(BIN)/python -m tests.page.chromium
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

test-deployment: install
	$(BIN)/python -m tests.page.chromium
	$(BIN)/pytest -m deployment tests/deployment $(ARGS)

test-firefox: install
	$(BIN)/python -m tests.page.firefox
	$(BIN)/pytest -m firefox tests/page/test_firefox.py $(ARGS)

# The Python generator pins a ruff of its own, so it cannot share the environment.
.venv/generators/installed: tests/clients/package.json tests/clients/requirements.txt | install
	$(BIN)/python -m venv .venv/generators
	.venv/generators/bin/pip install --quiet --requirement tests/clients/requirements.txt
	cp tests/clients/package.json .venv/generators/
	npm install --prefix .venv/generators --no-package-lock --no-audit --no-fund --loglevel error
	touch $@

test-clients: install .venv/generators/installed
	$(BIN)/pytest -m clients tests/clients $(ARGS)

# OpenSpiel is no dependency of Treering, so it gets a folder of its own.
.venv/open_spiel/installed: tests/plugins/requirements.txt | install
	$(BIN)/pip install --quiet --upgrade --only-binary :all: --target .venv/open_spiel --requirement $<
	touch $@

test-plugins: install .venv/open_spiel/installed
	$(BIN)/python -m tests.page.chromium
	$(BIN)/pytest -m plugins tests/plugins $(ARGS)

# Neither the image nor many a user has a compiler, so every dependency must come as a wheel.
test-wheels: install
	$(BIN)/pip install --quiet --dry-run --ignore-installed --only-binary :all: --constraint constraints.txt .

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
	$(BIN)/hadolint Dockerfile

openapi: install
	$(BIN)/python -m service.http.openapi openapi.yaml

format-page:
	$(BIOME) check --write
