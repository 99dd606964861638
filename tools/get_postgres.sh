#!/bin/sh
# Installs the PostgreSQL server, which the tests start for themselves, where apt can.
set -eu

command -v initdb >/dev/null && exit 0
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 && exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update
    export DEBIAN_FRONTEND=noninteractive
    exec apt-get install --yes --no-install-recommends postgresql
fi
echo "Install PostgreSQL with your system's package manager, and put initdb on the PATH." >&2
