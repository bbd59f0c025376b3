#!/bin/sh
# Installs whichever of the browser tests' programs are missing.
set -eu

missing=""
need() { command -v "$1" >/dev/null || missing="$missing $2"; }
need "${CHROMIUM:-chromium}" chromium
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The browser tests need:$missing. See docs/contributing.md." >&2
  exit 1
fi
[ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing
