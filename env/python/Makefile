# Needs Go and Python 3.11 or later. Everything else is installed under .venv, at the versions in constraints.txt.
PYTHON ?= python3
UV_VERSION := 0.13.15
# RLlib pins an older Gymnasium, so between them the two environments test both.
NEWEST_GYMNASIUM := 1.4.0

UV := .venv/uv/bin/uv
LIGHT := .venv/light
HEAVY := .venv/heavy
BENCH := .venv/bench
RESULTS := ../../runs/bench.json
INSTALL = $(UV) pip install --quiet --constraint constraints.txt --build-constraint constraints.txt --python

.PHONY: setup lint format test test-export test-example test-heavy test-all bench bench-page maskable-ppo

setup: $(LIGHT)/ready $(HEAVY)/ready

lint: setup
	$(LIGHT)/bin/ruff check --config pyproject.toml ../..
	$(LIGHT)/bin/ruff format --config pyproject.toml --check ../..
	$(HEAVY)/bin/mypy

format: $(LIGHT)/ready
	$(LIGHT)/bin/ruff check --config pyproject.toml --fix-only ../..
	$(LIGHT)/bin/ruff format --config pyproject.toml ../..

# Installing the package again compiles the Go code as it now stands.
test: $(LIGHT)/ready
	$(INSTALL) $(LIGHT) --no-deps --reinstall --editable .
	$(LIGHT)/bin/pytest tests/light

test-all: test test-heavy

# It also needs the JavaScript packages, which the top Makefile's target of this name installs.
test-export: $(LIGHT)/ready
	$(INSTALL) $(LIGHT) --no-deps --reinstall --editable .
	$(LIGHT)/bin/pytest tests/export

# The top Makefile's target of this name builds the example, and names it in SHRINE.
test-example: $(LIGHT)/ready
	$(INSTALL) $(LIGHT) --no-deps --reinstall --editable .
	$(LIGHT)/bin/pytest tests/example

test-heavy: $(HEAVY)/ready
	$(INSTALL) $(HEAVY) --no-deps --reinstall --editable .
	$(HEAVY)/bin/pytest tests/heavy

bench: $(BENCH)/ready
	$(INSTALL) $(BENCH) --no-deps --reinstall --editable .
	$(BENCH)/bin/python -m bench --results $(RESULTS) $(ROWS)

bench-page: $(BENCH)/ready
	$(BENCH)/bin/python -m bench --results $(RESULTS) --page ../../docs/speed.md

maskable-ppo: $(BENCH)/ready
	$(INSTALL) $(BENCH) --no-deps --reinstall --editable .
	OMP_NUM_THREADS=1 $(BENCH)/bin/python examples/maskable_ppo.py $(ARGS)

$(LIGHT)/ready: pyproject.toml constraints.txt Makefile | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(LIGHT)
	$(INSTALL) $(LIGHT) --requirement pyproject.toml --extra pettingzoo --group test --group export ruff gymnasium==$(NEWEST_GYMNASIUM)
	touch $@

$(HEAVY)/ready: pyproject.toml constraints.txt Makefile | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(HEAVY)
	$(INSTALL) $(HEAVY) --requirement pyproject.toml --all-extras --group test mypy
	touch $@

$(BENCH)/ready: pyproject.toml constraints.txt Makefile | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(BENCH)
	$(INSTALL) $(BENCH) --editable .[sb3] --group bench
	touch $@

$(UV):
	$(PYTHON) -m venv .venv/uv
	.venv/uv/bin/pip install --quiet uv==$(UV_VERSION)
