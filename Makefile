# Each target installs what it needs.

PRIVIS := $(abspath $(or $(CARGO_TARGET_DIR),target))/release/privis
PACKAGES := $(dir $(PRIVIS))package
WINDOWS_BUILD := $(abspath $(or $(CARGO_TARGET_DIR),target))/cross/x86_64-pc-windows-gnu/release
PYTHON_LINTERS := .tools/lint/bin
# Optimising the unit tests would take longer than it saves. Their dependencies are those of `make build`.
UNIT_TESTS := cargo test --release --locked --lib \
	--config profile.release.package.privis.opt-level=0 --config profile.release.package.privis.incremental=true \
	--config profile.release.package.privis.codegen-units=256
# A browser test spends much of its time waiting, so one more than there are cores runs at once.
BROWSER_TESTS := cargo test --release --locked --test e2e -- --test-threads=$(shell expr $$(nproc) + 1)
WEBKIT_ONLY := without_a_display window:: mask_alignment:: faults::page faults::limits faults::outside_traces
LAVAPIPE := $(abspath .tools/lavapipe)

BUILD_PACKAGES := build-essential pkg-config ca-certificates libwebkit2gtk-4.1-dev libgtk-3-dev libxdo-dev \
	libdbus-1-dev libssl-dev libsqlite3-dev
RUN_PACKAGES := python3-pip bubblewrap xdg-dbus-proxy libvulkan1 fonts-noto-core tesseract-ocr tesseract-ocr-hin
TEST_PACKAGES := openssl xvfb xauth xdotool openbox at-spi2-core dbus-daemon gnome-keyring fonts-liberation fonts-dejavu-core strace chromium
INSTALL_TEST_PACKAGES := debootstrap iproute2 git xvfb xdotool desktop-file-utils man-db zsh

.PHONY: demo check test test-slow types lint licences package test-install test-readme test-desktops test-soak test-routines test-apparmor screenshots test-sites test-gpu \
	test-chromium package-windows test-windows lint-other-systems \
	eval eval-everyday eval-text eval-pdf-tables fuzz bench bench-tasks check-bench-tasks bench-server build test-packages test-setup lint-setup
.NOTPARALLEL:

demo: build
	scripts/install-models.sh "$(PRIVIS)" --hubs-first
	"$(PRIVIS)" demo

# The quick answer, after one `make test`: the tests that need no browser, less those that kill a writing process.
check: node_modules
	$(UNIT_TESTS) -- --quiet --skip crash_tests $(ARGS)
	node --test --test-reporter=dot tests/js/*.test.js

# Tests the very program that `make demo` runs and `make package` packs. ARGS filters the tests by name.
test: test-setup node_modules
	$(BROWSER_TESTS) $(ARGS)
	$(UNIT_TESTS) -- $(ARGS)
	cargo test --release --locked --doc -- $(ARGS)
	node --test tests/js/*.test.js

# The long journeys through the window, and the faults that take many seconds each.
test-slow: test-setup
	$(BROWSER_TESTS) --ignored --skip window::soak --skip window::tour --skip window::django_routine --skip window::display_servers --skip consequences:: $(ARGS)

# The tests of commands, which `make test` runs on WebKit, on Chromium. Those left out look at WebKit's own processes and window.
test-chromium: test-setup
	PRIVIS_ENGINE=chromium $(BROWSER_TESTS) $(addprefix --skip ,$(WEBKIT_ONLY)) $(ARGS)

# Writes the `.d.ts` files from the Rust types. A unit test compares them.
types:
	WRITE_TYPES=1 $(UNIT_TESTS) -- types_are_up_to_date

lint: lint-setup
	cargo fmt --check
	npx biome ci --error-on-warnings
	npx tsc
	$(PYTHON_LINTERS)/ruff check
	$(PYTHON_LINTERS)/ruff format --check
	$(PYTHON_LINTERS)/mypy models/tagger/recipe
	$(PYTHON_LINTERS)/mypy models/vocabulary/recipe
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/tasks
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/applications
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/everyday
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/server
	MYPYPATH=tests/sites $(PYTHON_LINTERS)/mypy benches/speed
	$(PYTHON_LINTERS)/mypy benches/text packaging
	$(PYTHON_LINTERS)/mypy --ignore-missing-imports benches/pdf_tables
	scripts/check-shared-build.sh
	cargo clippy --release --locked --all-targets --features microbench -- -D warnings

# Clippy for Windows and macOS, and actionlint for their workflow. Needs micromamba.
lint-other-systems:
	scripts/cross-cargo.sh windows clippy --release --lib --bins --tests --example privis-window -- -D warnings
	scripts/cross-cargo.sh macos clippy --release -- -D warnings
	test -d .tools/actionlint || micromamba create --quiet --yes -p $(abspath .tools/actionlint) -c conda-forge actionlint
	.tools/actionlint/bin/actionlint

licences:
	command -v cargo-deny >/dev/null || cargo install --locked cargo-deny@0.19.0
	cargo deny --locked check licenses sources

# A .deb and a tarball, each with the runtime and the models.
package: build
	scripts/install-packages.sh unzip xz-utils
	scripts/install-models.sh "$(PRIVIS)"
	packaging/build.sh "$(PRIVIS)" "$(PACKAGES)"

# An installer and a zip for Windows, each with the runtime and the models. Needs micromamba.
package-windows: build
	scripts/install-packages.sh nsis unzip zip
	scripts/install-models.sh "$(PRIVIS)"
	scripts/cross-cargo.sh windows build --release --bins --example privis-window
	packaging/windows/build.sh "$(PRIVIS)" "$(WINDOWS_BUILD)" "$(PACKAGES)"

# Both of them under Wine.
test-windows: package-windows
	scripts/install-packages.sh wine wine64 xvfb xauth chromium
	PRIVIS="$(PRIVIS)" PACKAGES="$(PACKAGES)" xvfb-run -a tests/windows/run $(ARGS)

# Both packages in a bare Debian, and `cargo install --git`. Needs root.
test-install: package
	scripts/install-packages.sh $(INSTALL_TEST_PACKAGES)
	tests/install/packages.sh "$(PACKAGES)"
	tests/install/cargo-install.sh "$(PRIVIS)"

# The package's AppArmor profile, through the parser of a newer Debian. Needs root.
test-apparmor:
	scripts/install-packages.sh debootstrap
	tests/install/apparmor.sh

# `make demo` and `make test` in a bare Debian, as an ordinary user. Needs root. REUSE_BUILD=1 saves the cold build.
test-readme: test-setup
	scripts/install-packages.sh $(INSTALL_TEST_PACKAGES)
	tests/install/readme.sh "$(PRIVIS)" $(ARGS)

# The window on X11 and Wayland, at each scale and zoom.
test-desktops: test-setup
	scripts/install-packages.sh weston
	cargo test --release --locked --test e2e window::display_servers -- --ignored --test-threads=1

# The window under valgrind, for three minutes or as many as ARGS says.
test-soak: test-setup
	scripts/install-packages.sh valgrind
	SOAK_MINUTES=$(or $(ARGS),3) cargo test --release --locked --test e2e window::soak -- --ignored

# A routine recorded by hand on Django's admin, run for 50 rows and killed on the way. ARGS is the seed.
test-routines: test-setup
	scripts/install-packages.sh python3-venv
	test -d .tools/django || python3 -m venv .tools/django
	.tools/django/bin/pip install --quiet --disable-pip-version-check -c tests/sites/requirements.txt django
	KILL_SEED=$(or $(ARGS),1) cargo test --release --locked --test e2e window::django_routine -- --ignored --nocapture

# Pictures of the window's states in both themes, languages and sizes, in target/screenshots.
screenshots: test-setup
	mkdir -p target/screenshots
	SCREENSHOTS=target/screenshots $(BROWSER_TESTS) --ignored window::tour

# Recall, precision and time on the labelled pages in fixtures/, and the guard on the controls there.
eval: test-setup
	cargo test --release --locked --test e2e eval -- --include-ignored --nocapture

# The share of personal values hidden, and of wording kept, on the signed-in pages in fixtures/everyday.
eval-everyday: test-setup
	PRIVIS="$(PRIVIS)" benches/everyday/run $(or $(ARGS),held-out --hidden 0.97 --kept 0.90)

# Recall and precision of `privis redact` on the labelled files that ARGS names.
eval-text: test-setup
	PRIVIS="$(PRIVIS)" python3 benches/text/main.py $(ARGS)

# The share of cells right, beside pdfplumber, in the folders of labelled PDFs that ARGS names.
eval-pdf-tables: test-setup
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" benches/pdf_tables/run $(ARGS)

# Django's admin, Gitea, Fava, Datasette, a React form, Ollama, llama.cpp, the MCP client and schemathesis. Needs micromamba.
test-sites: test-setup node_modules
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" tests/sites/run $(ARGS)

# The GPU path beside the CPU's, on a software Vulkan adapter. Debian's is too old, so this needs micromamba.
test-gpu: test-setup
	test -d $(LAVAPIPE) || micromamba create --quiet --yes -p $(LAVAPIPE) -c conda-forge mesa-lavapipe=26.2.3
	export VK_ICD_FILENAMES=$(LAVAPIPE)/share/vulkan/icd.d/lvp_icd.x86_64.json ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER=1 && \
		"$(PRIVIS)" models list | grep -x 'Device: CPU' && scripts/check-gpu.sh "$(PRIVIS)"

# Each fuzz target for a minute, or for as many seconds as ARGS says.
fuzz:
	scripts/install-packages.sh $(BUILD_PACKAGES)
	for target in $(notdir $(wildcard fuzz/seeds/*)); do fuzz/run $$target $(ARGS) || exit; done

# Time by stage and beside Playwright, growth, memory, start-up and the hot functions.
bench: test-setup
	PRIVIS="$(PRIVIS)" benches/speed/run $(ARGS)

# MiniWoB++, on the sealed view and on the unredacted one. ARGS="applications --model ID" runs whole tasks on real ones.
bench-tasks: test-setup
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" benches/$(if $(filter applications,$(ARGS)),applications,tasks)/run $(filter-out applications,$(ARGS))

# That the benchmark's patch still applies to the source.
check-bench-tasks:
	benches/tasks/run --check

# The operator server under 200 clients.
bench-server: build
	scripts/install-packages.sh python3-venv
	PRIVIS="$(PRIVIS)" benches/server/run

build:
	scripts/install-packages.sh $(BUILD_PACKAGES) $(RUN_PACKAGES)
	cargo build --release --locked

test-packages:
	scripts/install-packages.sh $(BUILD_PACKAGES) $(RUN_PACKAGES) $(TEST_PACKAGES)

test-setup: test-packages build
	cargo test --release --locked --test e2e --no-run
	scripts/install-models.sh "$(PRIVIS)"

lint-setup: node_modules $(PYTHON_LINTERS)/ruff
	scripts/install-packages.sh $(BUILD_PACKAGES)

node_modules: package-lock.json
	command -v npm >/dev/null || scripts/install-packages.sh npm
	npm ci --no-audit --no-fund
	touch $@

$(PYTHON_LINTERS)/ruff: scripts/lint-requirements.txt
	scripts/install-packages.sh python3-venv
	python3 -m venv .tools/lint
	$(PYTHON_LINTERS)/pip install --quiet --disable-pip-version-check -r $<
	touch $@
