# Sourced, after a function fail. Finds the specs of conformance/postgres-specs.txt in PostgreSQL's source tree, which
# POSTGRES_SOURCE names, or else in $SHARED/isolation. Sorts them into the arrays plain and naming_serializable.
# shellcheck shell=bash

if [ -n "${POSTGRES_SOURCE:-}" ]; then
  folders=("$POSTGRES_SOURCE/src/test/isolation/specs")
elif [ -d "${SHARED:-}/isolation" ]; then
  folders=("$SHARED"/isolation/{postgres,postgres-more}/specs)
else
  fail "name a source tree of PostgreSQL 18 in POSTGRES_SOURCE"
fi

find_spec() {
  local folder
  for folder in "${folders[@]}"; do
    if [ -f "$folder/$1.spec" ]; then
      echo "$folder/$1.spec"
      return
    fi
  done
  fail "there is no $1.spec in ${folders[*]}"
}

expected_of() {
  echo "$(dirname "$1")/../expected/$(basename "$1" .spec).out"
}

plain=()
naming_serializable=()
while read -r name; do
  spec=$(find_spec "$name")
  if grep -qi '^[^#]*level serializable' "$spec"; then naming_serializable+=("$spec"); else plain+=("$spec"); fi
done < <(grep -v '^#' conformance/postgres-specs.txt)
[ ${#plain[@]} -gt 0 ] || fail "conformance/postgres-specs.txt names no spec"
