name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The build carries some of the system's X libraries. The runner's own would need too new a glibc.
          - os: ubuntu-latest
            container: debian:12
            program: dist/grimsheet/grimsheet
          - os: windows-latest
            program: dist/grimsheet/grimsheet.exe
          - os: macos-latest
            program: dist/Grimsheet.app/Contents/MacOS/grimsheet
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Install git and Python
        if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python-is-python3
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis -y --no-progress
      # Before poppler is on PATH, where PyInstaller would find its libraries and bundle them.
      - name: Build
        run: python packaging/dev.py package

      # The tests read PDFs back with poppler. On Linux, dev.py installs it.
      - name: Install poppler
        if: runner.os == 'macOS'
        run: brew install poppler
      - name: Install poppler
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          micromamba create -y -q -p "$env:RUNNER_TEMP\poppler" --override-channels -c conda-forge poppler poppler-data
          Add-Content $env:GITHUB_PATH "$env:RUNNER_TEMP\poppler\Library\bin"

      - name: Check
        if: runner.os == 'Linux'
        run: python packaging/dev.py check
      - name: Test
        run: python packaging/dev.py test
      - name: Open the built window, and try its commands
        shell: bash
        # In a container, github.workspace is the folder's path outside it.
        run: GRIMSHEET_PROGRAM="$GITHUB_WORKSPACE/${{ matrix.program }}" python packaging/dev.py test tests/program

      - uses: actions/upload-artifact@v7
        with:
          name: grimsheet-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
            dist/*.dmg
