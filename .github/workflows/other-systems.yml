# Builds PRIVIS on Windows and macOS, and runs there what needs no Linux. docs/engines.md says what has run where.
name: Other systems

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends of fixtures and scripts
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup default stable
          rustup update stable
          cargo build --release --locked
      - name: Fetch the runtime and the models
        id: models
        run: target/release/privis models fetch
      - name: Check the installed browser
        run: target/release/privis doctor --engine chromium
      - name: Check WebView2
        if: ${{ !cancelled() && steps.models.outcome == 'success' && runner.os == 'Windows' }}
        run: target/release/privis doctor --engine built-in
      - name: Run the portable tests
        if: ${{ !cancelled() && steps.models.outcome == 'success' }}
        run: cargo test --release --locked --lib --config profile.release.package.privis.opt-level=0
