PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
KERNEL := $(wildcard kernel/*/*.cpp kernel/*/*.hpp)
# An editable install, so that only a change to the kernel needs a rebuild.
EDITABLE := --no-build-isolation -C build-dir=$(VENV)/build \
	-C cmake.define.FIFTYTWO_WERROR=$(if $(CI),ON,OFF) -e

KERNEL_TESTS := tests/bridge/dealing tests/bridge/engine tests/bridge/planning tests/freecell/solver
SECONDS ?= 180

.PHONY: run setup test lowest lint format bench fuzz sanitize clean

run: $(VENV)/.built
	@$(BIN)/fiftytwo bridge deal -n 1
	@echo "Next: $(BIN)/fiftytwo --help"

setup: $(VENV)/.built $(VENV)/.dev

test: setup
	$(BIN)/pytest -n auto $(ARGS)

# The tools keep their usual versions; only what the package itself asks for is at its oldest.
lowest: setup
	$(PYTHON) -m venv --clear $(VENV)-lowest
	$(BIN)/python -m tests.lowest > $(VENV)-lowest/constraints.txt
	$(VENV)-lowest/bin/pip install --quiet -c $(VENV)-lowest/constraints.txt ".[dev,dds]"
	$(VENV)-lowest/bin/pytest -n auto tests $(ARGS)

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

fuzz: setup
	@$(INSTALL) atheris
	$(BIN)/python -m tests.fuzz.run $(SECONDS) $(ARGS)

# Needs GCC on Linux. Python itself is not instrumented, so the runtime must be loaded first.
sanitize: sanitize-address sanitize-thread

sanitize-address: CHECKS := address,undefined
sanitize-address: RUNTIME := libasan.so
sanitize-thread: CHECKS := thread
sanitize-thread: RUNTIME := libtsan.so
sanitize-%: setup
	rm -rf build/$*/site
	$(INSTALL) --no-build-isolation --no-deps --target build/$*/site -C build-dir=build/$*/cmake \
		-C cmake.build-type=RelWithDebInfo -C install.strip=false \
		-C cmake.define.FIFTYTWO_SANITIZE=$(CHECKS) .
	ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1 \
		PYTHONPATH=build/$*/site:$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])') \
		LD_PRELOAD="$$(g++ -print-file-name=$(RUNTIME)) $$(g++ -print-file-name=libstdc++.so)" \
		$(BIN)/python -S -m pytest --capture=sys $(KERNEL_TESTS) --ignore tests/bridge/engine/test_questions.py $(ARGS)

clean:
	rm -rf $(VENV) $(VENV)-lowest build dist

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
