#!/bin/sh
# Installs whichever of the browser tests' programs are missing.
set -eu
PATH="$PWD/.venv/bin:$PATH"

missing=""
need() { command -v "$1" >/dev/null || missing="$missing $2"; }
need "${CHROMIUM:-chromium}" chromium
command -v firefox >/dev/null || need firefox-esr firefox-esr
need WebKitWebDriver webkit2gtk-driver
need Xvfb xvfb

if [ -n "$missing" ]; then
  if ! command -v apt-get >/dev/null; then
    echo "The browser tests need:$missing. See docs/contributing.md." >&2
    exit 1
  fi
  [ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null
fi

# Debian does not package Firefox's driver, and conda-forge does.
if ! command -v geckodriver >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "The Firefox test needs geckodriver on PATH, or micromamba to fetch it." >&2
    exit 1
  fi
  mkdir -p .venv/bin
  micromamba create --quiet --yes --prefix "$PWD/.venv/gecko" --channel conda-forge geckodriver
  ln -sf ../gecko/bin/geckodriver .venv/bin/geckodriver
fi
