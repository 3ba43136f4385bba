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
          # The oldest Ubuntu that is still supported: a frozen program needs the glibc it was built on, or a newer one.
          - os: ubuntu-22.04
            program: dist/grimsheet/grimsheet
          - os: windows-latest
            program: dist/grimsheet/grimsheet.exe
          - os: macos-latest
            program: dist/Grimsheet.app/Contents/MacOS/grimsheet
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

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
          & "$env:CONDA\Scripts\conda.exe" create -y -q -p "$env:RUNNER_TEMP\poppler" --override-channels -c conda-forge poppler poppler-data
          Add-Content $env:GITHUB_PATH "$env:RUNNER_TEMP\poppler\Library\bin"

      - name: Check
        if: runner.os == 'Linux'
        run: python packaging/dev.py check
      - name: Test
        run: python packaging/dev.py test
      - name: Open the built window, and try its commands
        run: python packaging/dev.py test tests/program
        env:
          GRIMSHEET_PROGRAM: ${{ github.workspace }}/${{ matrix.program }}

      - uses: actions/upload-artifact@v4
        with:
          name: grimsheet-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
            dist/*.dmg
