name: manual

on: [push, pull_request]

permissions:
  contents: read

jobs:
  manual:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Check every step and note
        run: make check ARGS='--format github'
      - name: Test, build the manual and try the wheel
        run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: manual
          path: |
            build/manual.pdf
            build/html
