name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install the oldest Rust that the crate supports
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - run: .ci/run
      - name: Upload the book
        uses: actions/upload-artifact@v4
        with:
          name: book
          path: target/claimbook-html
          if-no-files-found: error
