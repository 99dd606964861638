#!/bin/sh
# Makes sure that the browser tests have a Chromium: the one on PATH, Debian's, or Playwright's.
set -eu

for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    # Ubuntu's package only points to a snap.
    if grep -qx 'ID=debian' /etc/os-release; then
        apt-get update &&
            DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium &&
            exit 0
    fi
    exec .venv/bin/python -m playwright install --with-deps chromium
fi
exec .venv/bin/python -m playwright install chromium
