name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  STREAMDECODE_DATA: /tmp/streamdecode-data

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq make python3
      - run: .ci/fetch-data "$STREAMDECODE_DATA"
      - run: .ci/run

  linux-arm64:
    runs-on: ubuntu-24.04-arm
    container: swift:6.3-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq make
      - run: .ci/fetch-data "$STREAMDECODE_DATA"
      - run: make test

  macos:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Choose the newest Xcode, for Swift 6.3
        run: sudo xcode-select --switch "$(printf '%s\n' /Applications/Xcode_[0-9]*.app | grep -vi beta | sort -V | tail -n 1)"
      - run: .ci/fetch-data "$STREAMDECODE_DATA"
      - run: make typecheck
      - run: make test
      - name: Build for iOS
        run: xcodebuild build -quiet -scheme StreamDecode -destination generic/platform=iOS
