PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# Merely collecting these files would load PyTorch in each worker.
ALL_MODEL = $(shell grep -rl --include='*.py' '^pytestmark = .*mark\.model' tests)

.PHONY: demo test quick lint format benchmark install

demo: $(INSTALLED)
	@$(BIN)/dmdesk demo

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --durations 10

quick: $(INSTALLED)
	@$(BIN)/pytest --numprocesses 3 -m 'not (model or browser or postgresql)' $(ALL_MODEL:%=--ignore=%)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

benchmark: $(INSTALLED)
	@$(BIN)/python -m benchmarks.run --kinds $(dir $(wildcard benchmarks/brands/*/*/history.csv))

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "dmdesk needs Python 3.11 or later. Get it from python.org or your package manager," \
			"then name it, as in: make PYTHON=python3.11 $(MAKECMDGOALS)" >&2; exit 1; }
	@echo "Installing dmdesk and its libraries into .venv (once, a few minutes)" >&2
	@$(PYTHON) -m venv .venv || { \
		echo "Python's venv module is missing. On Debian or Ubuntu: apt install python3-venv" >&2; \
		exit 1; }
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	@touch $@
