#!/bin/bash
# check_wheel.sh WHEEL
#
# Installs the Python package as its users would, into fresh virtual environments outside the
# checkout, and asks no package index for anything.
set -euo pipefail

wheel=$(realpath "$1")
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH MAKEFLAGS

# The manual's jobs want the system's numpy and matplotlib, and the tests its pytest.
echo "Installing ${wheel##*/}"
"$PYTHON" -m venv --system-site-packages from-wheel
from-wheel/bin/pip install --quiet --no-index "$wheel"
from-wheel/bin/python -B -m pytest -q -p no:cacheprovider "$checkout/tests/python/test_manual.py"

echo 'Installing from a git URL'
"$PYTHON" -m venv from-git
CFLAGS=-O0 from-git/bin/pip install --quiet --no-index --no-cache-dir "git+file://$checkout"
from-git/bin/python -c '
import liblife, sys
assert liblife.__file__.startswith(sys.prefix), liblife.__file__
assert liblife.Pattern("r-pentomino").step(1103).population == 116'
echo 'The wheel and the git URL both install.'
