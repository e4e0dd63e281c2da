# Written for GitHub's runners, and not yet run on them.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-build:
    name: ${{ matrix.platform }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # Every Python that pyproject.toml allows on Linux, and the first and last elsewhere.
        include:
          - { platform: linux, runner: ubuntu-latest, python: "3.11" }
          - { platform: linux, runner: ubuntu-latest, python: "3.12" }
          - { platform: linux, runner: ubuntu-latest, python: "3.13" }
          - { platform: linux, runner: ubuntu-latest, python: "3.14" }
          - { platform: windows, runner: windows-latest, python: "3.11" }
          - { platform: windows, runner: windows-latest, python: "3.14" }
          - { platform: macos, runner: macos-latest, python: "3.11" }
          - { platform: macos, runner: macos-latest, python: "3.14" }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip

      - name: Install OpenGL, a display and cairo
        if: matrix.platform == 'linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends libgl1 libegl1 libgl1-mesa-dri \
            libglx-mesa0 libegl-mesa0 libx11-6 libcairo2 xvfb xauth xdotool poppler-utils postgresql
      - name: Install Rosetta, which runs the Intel app
        if: matrix.platform == 'macos'
        run: arch -x86_64 /usr/bin/true || softwareupdate --install-rosetta --agree-to-license
      - name: Install cardecs
        run: python -m pip install ".[test,lint]"

      - name: Lint
        if: matrix.platform == 'linux' && matrix.python == '3.11'
        run: ruff check . && ruff format --check . && mypy && lint-imports
      - name: Test, with nothing skipped for want of a tool
        if: matrix.platform == 'linux'
        run: python -m pytest -n auto
      # With CI set, a test that lacks OpenGL or cairo fails. These runners may have neither.
      - name: Test
        if: matrix.platform != 'linux'
        run: unset CI && python -m pytest -n auto

      - name: Build three apps, and play Blackjack in a window
        if: ${{ !cancelled() && matrix.platform == 'linux' }}
        run: xvfb-run -a -s "-screen 0 800x600x24" python tools/try_app.py --play
      - name: Build two apps, and have each draw its table
        if: ${{ !cancelled() && matrix.platform != 'linux' }}
        run: python tools/try_app.py blackjack goldkeeper
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: apps-${{ matrix.platform }}-${{ matrix.python }}
          path: |
            dist/*.png
            dist/*.tar.gz
            dist/*.zip
