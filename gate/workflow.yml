# Copy this to .github/workflows/gate.yml. It runs both gates, so delete the steps of one that you do not have.
name: gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The plots need the baselines' history.
          fetch-depth: 0

      - name: Install the tools
        run: |
          sudo apt-get update
          sudo apt-get install -y valgrind qemu-system-arm qemu-system-misc
          rustup target add thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imac-unknown-none-elf
          cargo install iai-callgrind-runner --version 0.16.1 --locked

      - name: Gate on the desktop
        run: cargo bench --locked --bench gate -- --markdown "$RUNNER_TEMP/desktop.md"

      - name: Gate on the boards
        if: ${{ !cancelled() }}
        run: cargo bench --locked --bench firmware -- --markdown "$RUNNER_TEMP/firmware.md"

      - name: Show the tables with the pull request's checks
        if: ${{ !cancelled() }}
        run: cat "$RUNNER_TEMP"/*.md >>"$GITHUB_STEP_SUMMARY"

      - name: Plot the history
        run: |
          cargo bench --locked --bench gate -- --plot desktop.svg
          cargo bench --locked --bench firmware -- --plot firmware.svg

      - uses: actions/upload-artifact@v4
        with:
          name: history
          path: "*.svg"
