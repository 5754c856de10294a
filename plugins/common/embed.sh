#!/bin/sh
# Prints C that holds a file as a string named after it: world.css becomes embedded_world_css.
set -eu
echo "const char embedded_$(basename "$1" | tr -c 'A-Za-z0-9\n' _)[] = {"
od -An -v -tx1 "$1" | sed "s/ \(..\)/'\\\\x\1',/g"
echo "0};"
