# Every target sets up what it needs, in .venv. PYTHON=... chooses the interpreter for a new one.
BIN := .venv/bin
DEMO_PACKAGES := libgl1 libgl1-mesa-dri libegl1
TEST_PACKAGES := $(DEMO_PACKAGES) xvfb xdotool

.PHONY: demo test lint bench
.NOTPARALLEL:

demo: .venv/has-demo
	@sh scripts/debian-packages.sh $(DEMO_PACKAGES)
	$(BIN)/drivengine demo $(if $(MAP),"$(MAP:~/%=$(HOME)/%)")

# The kernels are compiled first, or each of pytest's workers would compile them.
test: .venv/has-dev
	@sh scripts/debian-packages.sh $(TEST_PACKAGES)
	$(BIN)/python -c "import drivengine; drivengine.start_up()"
	$(BIN)/python -m pytest -n auto

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-demo
	$(BIN)/python -m benchmarks.frame

.venv/has-demo: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[demo]"
	@touch $@

.venv/has-dev: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/venv.sh
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[demo,plot,dev]"
	@touch $@ .venv/has-demo
