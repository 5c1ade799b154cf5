name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: '**/package-lock.json'
      - run: npm ci --ignore-scripts

      - name: Check format, lint and types
        if: runner.os == 'Linux'
        run: npm run format:check && npm run lint && npm run typecheck
      - name: Allow the namespace that cuts the tests off from the network
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test under a virtual display
        if: runner.os == 'Linux'
        run: xvfb-run -a --server-args='-screen 0 1600x1000x24' npm test
      # vitest.config.mts leaves out *.linux.test.ts here, and test/agents/ on Windows.
      - name: Test without the Linux suite
        if: runner.os != 'Linux'
        run: npm test

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}
          path: test-results
      - uses: actions/upload-artifact@v4
        if: runner.os == 'Linux'
        with:
          name: drbot-vsix
          path: drbot.vsix
