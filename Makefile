PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
KERNEL := $(wildcard kernel/*/*.cpp kernel/*/*.hpp)
CXX_SOURCES := $(KERNEL) $(wildcard benchmarks/*.cpp tools/*.cpp)
RUN := FIFTYTWO_VENV=$(VENV) $(PYTHON) run.py

KERNEL_TESTS := tests/bridge/dealing tests/bridge/engine tests/bridge/planning tests/freecell/solver \
	tests/bridge/solver/test_kernel.py tests/bridge/solver/test_engines.py
SECONDS ?= 180

.PHONY: run setup test lowest lint format bench ordering fuzz sanitize windows windows-quick macos zig clean

run:
	@$(RUN) bridge deal -n 1
	@echo "Next: $(BIN)/fiftytwo web opens the app, and --help lists the commands."

setup:
	@$(RUN) setup

test:
	$(RUN) test $(ARGS)

# The tools keep their usual versions; only what the package itself asks for is at its oldest.
lowest: setup
	$(PYTHON) -m venv --clear $(VENV)-lowest
	$(BIN)/python -m tests.lowest > $(VENV)-lowest/constraints.txt
	$(VENV)-lowest/bin/pip install --quiet -c $(VENV)-lowest/constraints.txt ".[dev,dds]"
	$(VENV)-lowest/bin/pytest -n auto tests $(ARGS)

lint: setup node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome ci --error-on-warnings
	$(if $(KERNEL),$(BIN)/clang-format --dry-run --Werror $(CXX_SOURCES))
	$(CXX) -std=c++20 -fsyntax-only benchmarks/fit_ordering.cpp

format: setup node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	node_modules/.bin/biome check --write
	$(if $(KERNEL),$(BIN)/clang-format -i $(CXX_SOURCES))

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

# Refits the double-dummy solver's move ordering, which takes about ten minutes.
ordering:
	mkdir -p build
	$(CXX) -std=c++20 -O3 -march=native -ffast-math benchmarks/fit_ordering.cpp -o build/fit_ordering
	build/fit_ordering src/fiftytwo/bridge/solver/ordering.bin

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

# These need micromamba, for the other system's Python, and the first two need Wine.
windows windows-quick macos: zig
	$(BIN)/python -m tools.cross $@ $(ARGS)

zig: setup
	@$(INSTALL) ziglang

clean:
	rm -rf $(VENV) $(VENV)-lowest build dist node_modules

# Only for checking the pages' scripts. Users need no Node.
node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "Checking the pages' scripts needs npm: on Debian, apt-get install npm"; exit 1; }
	npm ci --no-audit --no-fund
	@touch $@
