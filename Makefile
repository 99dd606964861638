# Needs only Python 3.11 or later, make and git. To choose the interpreter: make PYTHON=python3.13
# ARGS goes to the command behind run, check, test, bench or soak: make run ARGS="--port 9000"

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)

PY := .venv/bin/python
PYTEST := $(PY) -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
INSTALLED := .venv/installed
BUNDLE := src/topogames/server/static/index.html
# Folders are listed too, so that deleting a file counts as a change.
WEB_SOURCES := $(wildcard web/*.*) $(shell find web/src)

.PHONY: setup run check test lint api-types bench soak proofs

setup: $(INSTALLED) $(BUNDLE)

run: setup
	$(PY) -m topogames serve $(ARGS)

# Everything but the tests that are marked slow, which include those in a browser.
check: lint
	$(PY) hatch_build.py test
	$(PYTEST) -m "not slow" $(ARGS)

test: lint
	$(PY) hatch_build.py test
	sh tools/get_chromium.sh
	$(PYTEST) $(ARGS)

lint: setup
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	.venv/bin/lint-imports --no-cache
	$(PY) -m tools.api_types --check
	$(PY) hatch_build.py check

# Generates web/src/api/types.ts from the shapes of the server's replies.
api-types: $(INSTALLED)
	$(PY) -m tools.api_types

bench: setup
	$(PY) -m benchmarks $(ARGS)

# Solves each start that the README calls a draw, and checks the proofs, which stay in proofs/.
proofs: $(INSTALLED)
	mkdir -p proofs
	set -e; for size in 3 4 5 6 7 8 10 12; do \
		$(PY) -m topogames aether solve --size $$size --proof proofs/$${size}x$$size.proof.gz; \
		$(PY) -m topogames aether verify proofs/$${size}x$$size.proof.gz | tee proofs/verdict; \
		grep -q 'valid: with best play, the game is a draw' proofs/verdict; \
		grep -q 'Start: *the standard one' proofs/verdict; \
	done

# Only the soak needs schemathesis, so setup leaves it out.
soak: setup
	$(PY) -m pip install --quiet --disable-pip-version-check "schemathesis>=4.32,<5"
	$(PY) -m benchmarks.soak $(ARGS)

$(INSTALLED): pyproject.toml
	$(or $(PYTHON),$(error Python 3.11 or later is needed, and none is on PATH)) tools/make_venv.py
	touch $@

$(BUNDLE): $(WEB_SOURCES) | $(INSTALLED)
	$(PY) hatch_build.py build
