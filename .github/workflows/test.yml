name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    name: ${{ matrix.os }}, in desktop VS Code
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      GLOSS_TEST_EDITOR: desktop
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run package
      - run: npm run test:unit
      - run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npm run test:extension
        if: ${{ !cancelled() }}

  readme:
    name: The README's commands, on Node ${{ matrix.node }} and npm ${{ matrix.npm }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: '20.15', npm: 10 }
          - { node: '22', npm: 11 }
          - { node: '24', npm: 12 }
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm install --global npm@${{ matrix.npm }}
      - run: .ci/run
