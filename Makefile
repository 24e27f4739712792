HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BOTS ?= examples/counting_bot.py house:easy house:medium
GAMES ?= 120
BENCH ?= moves waiters archive replay clock replies mails outbox arena schedule ratings leaderboard ladder neighbours
POT ?= build/messages.pot
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
# Where bytecode is not kept, as in many containers, every process that a test starts compiles all our code again.
# numpy's threads in one worker would spin against the other workers.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest
# Each worker takes a run of neighbouring tests, which share their fixtures.
PARALLEL := --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run serve test quick soak lint bench arena train spec messages template pins

run: .venv/installed
	@exec $(BIN)/parcellus-server run --port $(PORT)

serve: .venv/installed
	@exec $(BIN)/parcellus-server serve --host $(HOST) --port $(PORT)

test: .venv/installed-dev
	$(PYTEST) $(PARALLEL) $(ARGS)

# Leaves out the tests that need another process (see tests/support/needs.py) and those marked `slow`.
quick: .venv/installed-dev
	PARCELLUS_TEST_QUICK=1 $(PYTEST) $(PARALLEL) -m "not slow" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The fault test, for SOAK_SECONDS on each kind of database. It prints its seed, which SOAK_SEED repeats.
soak: .venv/installed-dev
	SOAK_SECONDS=$${SOAK_SECONDS:-600} SOAK_SEED=$${SOAK_SEED:-$$(date +%s)} \
		$(PYTEST) --capture=no tests/faults/test_soak.py $(ARGS)

bench: .venv/installed
	@for name in $(BENCH); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit 1; done

arena: .venv/installed
	@exec $(BIN)/parcellus arena --local $(BOTS) --games $(GAMES) $(ARGS)

# Replaces the weights of house:master and the review. A second thread for such small matrices gains little.
train: .venv/installed
	@$(INSTALL) '.[train]'
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training $(ARGS)

spec: .venv/installed
	$(BIN)/parcellus-server openapi > openapi.yaml

# Brings every catalogue into line with the source. LANGUAGE=fr starts one, but not from the environment's LANGUAGE.
messages: template
	$(BIN)/python -m parcellus_service.wording.upkeep $(POT) $(if $(filter command line,$(origin LANGUAGE)),$(LANGUAGE))

# pybabel knows the other gettext names already.
template: .venv/installed
	@mkdir -p $(dir $(POT))
	$(BIN)/pybabel --quiet extract --mapping-file babel.cfg --keyword later --project Parcellus --output-file $(POT) service

# Moves every pin to the newest release that fits.
pins:
	rm -rf build/pins && $(PYTHON) -m venv build/pins
	build/pins/bin/pip install --quiet --editable '.[dev]'
	{ echo '# The versions that the tests run with. `make pins` writes this file.'; \
	  build/pins/bin/pip freeze --exclude-editable; } > constraints.txt
	rm -rf build/pins

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Parcellus needs Python 3.11 or newer. Install it, or set PYTHON." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(INSTALL) .
	@touch $@

# Compiling every module would be most of the work. The tests compile the few that they import.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the development tools into .venv ..."
	@$(INSTALL) '.[dev]' --no-compile
	@touch $@ .venv/installed
