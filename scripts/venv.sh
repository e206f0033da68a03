#!/bin/sh
# Makes .venv unless a working one is there, and fetches what pip needs to install PyBullet in it.
set -eu

debian_packages() { sh "$(dirname "$0")/debian-packages.sh" "$@"; }

# 3.11 comes first because it is the last version that PyBullet has wheels for.
find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3.11 python3 python3.12 python3.13 python3.14 python
    fi
    for python in "$@"; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    return 1
}

version_of() { "$1" -c 'import sys; print("%d.%d" % sys.version_info[:2])'; }

if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
    find_python || [ -n "${PYTHON:-}" ] || debian_packages python3
    if ! find_python; then
        echo "error: DrivEngine needs Python 3.11 or later. Name one with: make PYTHON=..." >&2
        exit 1
    fi
    "$python" -c 'import ensurepip' 2>/dev/null ||
        debian_packages "python$(version_of "$python")-venv"
    "$python" -m venv --clear .venv
fi

python=.venv/bin/python
if [ "$(version_of $python) $(uname -sm)" != "3.11 Linux x86_64" ] &&
    ! $python -c 'import pybullet' 2>/dev/null; then
    echo "PyBullet may have no wheel for this Python. Building it takes some minutes," \
        "a C++ compiler and Python's headers."
    command -v c++ >/dev/null || debian_packages g++
    [ -f "$($python -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        debian_packages "python$(version_of $python)-dev"
fi
