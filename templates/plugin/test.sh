#!/bin/sh
# Two families with one weak tie between them must get a city each. Runs in the build folder.
set -eu
printf '%s\n' source,target,weight ann,bo,1 bo,cy,1 cy,ann,1 di,ed,1 ed,flo,1 flo,di,1 cy,di,0.1 \
    > families.csv
"$1" run cities --plugin-path . --set method=acme.cities --set graph=families.csv --out families
printf '%s\n' id,group ann,0 bo,0 cy,0 di,1 ed,1 flo,1 | diff - families/cities.csv
