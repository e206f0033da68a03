#!/bin/sh
# Builds a wheel, installs it without extras outside the checkout, and uses it from there.
set -eu
unset PYTHONPATH

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
.venv/bin/python -m build --outdir "$scratch/dist" . # the sdist, and the wheel from that
.venv/bin/python -m venv "$scratch/venv"
cd "$scratch"
venv/bin/python -m pip install --quiet --disable-pip-version-check dist/*.whl

# `drivengine sdk` needs the header and the C and CMake sources, which no import would miss.
diff -r -x __pycache__ "$checkout/bridge/drivengine/abi" venv/lib/python*/site-packages/drivengine/abi

# The wheel brings its kernels, and nothing that could compile them.
venv/bin/python -c '
from importlib.util import find_spec
from pathlib import Path
assert not any(map(find_spec, ("numba", "llvmlite", "ziglang")))
for package in "drivengine_core", "drivengine_demo":
    assert Path(find_spec(package).origin).with_name("compiled").is_dir(), package'

venv/bin/drivengine town -o town.json --blocks 2
venv/bin/drivengine check town.json
venv/bin/drivengine export town.json -o town.glb
venv/bin/drivengine run town.json --cars 20 --seconds 20 --json >summary.json
venv/bin/python -c '
import json
summary = json.load(open("summary.json"))
assert summary["cars"] == 20 and summary["mean_speed"] > 1, summary'

asks_for_extra() {
    extra=$1
    shift
    status=0
    venv/bin/drivengine "$@" 2>message || status=$?
    if [ $status != 2 ] || ! grep -qF "[$extra]" message; then
        echo "error: 'drivengine $*' exited with $status and should ask for [$extra]:" >&2
        cat message >&2
        exit 1
    fi
}
asks_for_extra demo demo
asks_for_extra demo run town.json --cars 1 --physical 1 --seconds 1
asks_for_extra plot plot town.json -o town.png
echo '<osm version="0.6"/>' >town.osm
asks_for_extra osm import town.osm -o imported.json
echo "The wheel works."
