# Every target sets up what it needs, in .venv. PYTHON=... chooses the interpreter for a new one.
BIN := .venv/bin
DEMO_PACKAGES := libgl1 libgl1-mesa-dri libegl1
OSM_PACKAGES := libatomic1 libexpat1 libgl1 libx11-6 libxext6 libxrender1
TEST_PACKAGES := $(DEMO_PACKAGES) $(OSM_PACKAGES) xvfb xdotool x11-xkb-utils g++
# Without its preloader, Wine now and then maps its fixed pages over the heap, which Linux puts anywhere.
NATIVE_PACKAGES := cmake g++ g++-mingw-w64-x86-64-posix libbullet-dev python3-dev \
	clang godot3-server mono-mcs mono-runtime wine wine64 wine64-preloader
# Only the content tells OpenStreetMap, so any map that is not named as another kind gets its extra.
OTHER_MAPS := $(foreach kind,json xodr net.xml,%.$(kind) %.$(kind).gz)
MAP_NEEDS := $(if $(MAP),$(if $(filter $(OTHER_MAPS),$(lastword $(MAP))),,.venv/has-osm))
compile = $(BIN)/python -c "from drivengine_kernels.libraries import load; import $1; load('$1')"

.PHONY: demo test test-native lint docs generate bench
.NOTPARALLEL:

demo: .venv/has-demo $(MAP_NEEDS)
	@sh scripts/debian-packages.sh $(DEMO_PACKAGES) $(if $(MAP_NEEDS),$(OSM_PACKAGES))
	$(BIN)/drivengine demo $(if $(MAP),"$(MAP:~/%=$(HOME)/%)") $(if $(LEFT_HAND),--left-hand) $(if $(RIGHT_HAND),--right-hand)

# The kernels are compiled first, or each of pytest's workers would compile them. The core's take
# longest, so the rest is done meanwhile.
test: .venv/has-dev
	@$(call compile,drivengine_core) & $(call compile,drivengine_demo) && \
		sh scripts/debian-packages.sh $(TEST_PACKAGES) && wait $$!
	$(BIN)/python -m pytest -n auto --dist worksteal --ignore tests/native

# These build an SDK, and C, C++, C# and Godot hosts on it. Those for Windows need micromamba.
test-native: .venv/has-dev
	@sh scripts/debian-packages.sh $(NATIVE_PACKAGES)
	$(BIN)/python -m pytest tests/native

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# The manual and the API reference, in site/. A broken link or anchor fails it.
docs: .venv/has-docs
	$(BIN)/python -m mkdocs build
	@echo "Open site/index.html"

# The C++ and C# that follow from drivengine.h. It is committed, so that a game needs no generator.
generate: .venv/has-dev
	$(BIN)/python -m codegen

bench: .venv/has-bench
	@sh scripts/debian-packages.sh $(DEMO_PACKAGES) $(OSM_PACKAGES)
	$(BIN)/python -m benchmarks.sumo
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.frame
	$(BIN)/python -m benchmarks.demo
	$(BIN)/python -m benchmarks.bake
	$(BIN)/python -m benchmarks.editing

.venv/has-demo: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[demo]"
	@touch $@

.venv/has-osm: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[osm]"
	@touch $@

.venv/has-docs: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[docs]"
	@touch $@

.venv/has-bench: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[demo,osm,bench]"
	@touch $@

.venv/has-dev: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[cluster,demo,osm,plot,dev]"
	@touch $@ .venv/has-demo .venv/has-osm
