PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
KERNEL := $(wildcard kernel/*/*.cpp kernel/*/*.hpp)
# An editable install, so that only a change to the kernel needs a rebuild.
EDITABLE := --no-build-isolation -C build-dir=$(VENV)/build \
	-C cmake.define.FIFTYTWO_WERROR=$(if $(CI),ON,OFF) -e

.PHONY: run setup test lint format bench clean

run: $(VENV)/.built
	@$(BIN)/fiftytwo bridge deal -n 1
	@echo "Next: $(BIN)/fiftytwo --help"

setup: $(VENV)/.built $(VENV)/.dev

test: setup
	$(BIN)/pytest -n auto $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(KERNEL),$(BIN)/clang-format --dry-run --Werror $(KERNEL))

format: setup
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(if $(KERNEL),$(BIN)/clang-format -i $(KERNEL))

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) dist

$(VENV)/.tools: constraints.txt
	@echo "Setting up $(VENV); the first time takes a minute or two."
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) scikit-build-core nanobind cmake ninja
	@touch $@

$(VENV)/.built: $(VENV)/.tools pyproject.toml CMakeLists.txt $(KERNEL)
	@$(INSTALL) $(EDITABLE) .
	@$(INSTALL) --only-binary endplay "endplay; python_version < '3.14'" \
		|| echo "endplay has no wheel for this system, so double-dummy analysis needs the system's DDS."
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.dev: $(VENV)/.tools pyproject.toml | $(VENV)/.built
	@$(INSTALL) $(EDITABLE) ".[dev]"
	@touch $@
