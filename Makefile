# Each target installs what it needs.

PRIVIS := $(abspath $(or $(CARGO_TARGET_DIR),target))/release/privis
PYTHON_LINTERS := .tools/lint/bin

BUILD_PACKAGES := build-essential pkg-config ca-certificates libwebkit2gtk-4.1-dev libgtk-3-dev libxdo-dev \
	libdbus-1-dev libssl-dev libsqlite3-dev
RUN_PACKAGES := python3-pip bubblewrap xdg-dbus-proxy libvulkan1 fonts-noto-core
TEST_PACKAGES := openssl xvfb xauth xdotool openbox at-spi2-core dbus-daemon gnome-keyring fonts-liberation fonts-dejavu-core strace

.PHONY: demo test lint eval test-sites fuzz bench bench-tasks bench-server build test-setup
.NOTPARALLEL:

demo: build
	scripts/install-models.sh "$(PRIVIS)" --hubs-first
	"$(PRIVIS)" demo

test: test-setup
	cargo test --release --locked

lint: node_modules $(PYTHON_LINTERS)/ruff
	scripts/install-packages.sh $(BUILD_PACKAGES)
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	npx biome ci --error-on-warnings
	npx tsc
	$(PYTHON_LINTERS)/ruff check
	$(PYTHON_LINTERS)/ruff format --check
	$(PYTHON_LINTERS)/mypy models/tagger/recipe
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/tasks
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/server
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/speed
	benches/tasks/run --check

# Recall, precision and time on the labelled pages in fixtures/.
eval: test-setup
	cargo test --release --locked --test e2e eval -- --nocapture

# Django's admin, Gitea, a React form, Ollama, llama.cpp, the MCP client and schemathesis. Needs micromamba.
test-sites: test-setup node_modules
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" tests/sites/run $(ARGS)

# Each fuzz target for a minute, or for as many seconds as ARGS says.
fuzz:
	scripts/install-packages.sh $(BUILD_PACKAGES)
	for target in $(notdir $(wildcard fuzz/seeds/*)); do fuzz/run $$target $(ARGS) || exit; done

# Time by stage, growth, memory, start-up and the hot functions.
bench: test-setup
	PRIVIS="$(PRIVIS)" benches/speed/run $(ARGS)

# MiniWoB++, on the sealed view and on the unredacted one.
bench-tasks: test-setup
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" benches/tasks/run $(ARGS)

# The operator server under 200 clients.
bench-server: build
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" benches/server/run

build:
	scripts/install-packages.sh $(BUILD_PACKAGES) $(RUN_PACKAGES)
	cargo build --release --locked

# Builds the program as the tests do, so that it is compiled once.
test-setup:
	scripts/install-packages.sh $(BUILD_PACKAGES) $(RUN_PACKAGES) $(TEST_PACKAGES)
	cargo build --release --locked --test e2e
	scripts/install-models.sh "$(PRIVIS)"

node_modules: package-lock.json
	command -v npm >/dev/null || scripts/install-packages.sh npm
	npm ci --no-audit --no-fund
	touch $@

$(PYTHON_LINTERS)/ruff: scripts/lint-requirements.txt
	scripts/install-packages.sh python3-venv
	python3 -m venv .tools/lint
	$(PYTHON_LINTERS)/pip install --quiet --disable-pip-version-check -r $<
	touch $@
