# Sourced. Starts tuplock and PostgreSQL on free loopback ports, and stops them when the script ends.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
scratch=$(mktemp -d)
tuplock_pid=
as_owner=()
unset PGOPTIONS PGSERVICE PGHOSTADDR PGTZ PGDATESTYLE
export PGHOST=127.0.0.1 PGUSER=postgres PGDATABASE=postgres PGCLIENTENCODING=UTF8

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Takes a function and the most seconds to wait for it to succeed. A failure shows $scratch/out.
await() {
  for _ in $(seq $((10 * $2))); do
    if "$1"; then return; fi
    sleep 0.1
  done
  fail "waited in vain for $1: $(cat "$scratch/out")"
}

stop_servers() {
  if [ -n "$tuplock_pid" ]; then kill "$tuplock_pid" 2>/dev/null && wait "$tuplock_pid" || true; fi
  if [ -f "$scratch/data/postmaster.pid" ]; then postgres_tool pg_ctl -D data -m immediate stop >/dev/null; fi
  rm -rf "$scratch"
}
trap stop_servers EXIT

postgres_tool() {
  (cd "$scratch" && "${as_owner[@]}" "$PG_BIN/$1" "${@:2}")
}

# Sets tuplock_port. The arguments are those of tuplock serve.
start_tuplock() {
  "$root/tuplock" --version >/dev/null # Builds it, if need be.
  "$root/tuplock" serve --port 0 "$@" >"$scratch/tuplock.out" 2>"$scratch/tuplock.err" &
  tuplock_pid=$!
  until grep -qs listening "$scratch/tuplock.out"; do
    kill -0 $tuplock_pid 2>/dev/null || fail "tuplock did not start: $(cat "$scratch/tuplock.err")"
    sleep 0.1
  done
  tuplock_port=$(sed -nE 's/.*listening on 127\.0\.0\.1:([0-9]+).*/\1/p' "$scratch/tuplock.out")
}

# Sets postgres_port. The argument holds options for postgres.
start_postgres() {
  [ -x "${PG_BIN:-}/initdb" ] || fail "set PG_BIN to the folder that holds PostgreSQL 18's initdb"
  PG_BIN=$(cd "$PG_BIN" && pwd) # The tools run in another folder.
  if [ "$(id -u)" = 0 ]; then
    chown nobody "$scratch"
    as_owner=("$(PATH=$PATH:/usr/sbin:/sbin command -v runuser)" -u nobody --)
    "${as_owner[@]}" test -x "$PG_BIN/initdb" -a -w "$scratch" ||
      fail "PostgreSQL does not run as root, and the user nobody cannot reach $PG_BIN or $scratch"
  fi
  postgres_tool initdb -N -A trust -U postgres -E UTF8 --locale=C -D data >/dev/null
  for _ in 1 2 3 4 5; do
    postgres_port=$((20000 + RANDOM % 10000))
    if postgres_tool pg_ctl -D data -l log -w start \
      -o "-h 127.0.0.1 -p $postgres_port -k '' -c timezone=UTC ${1:-}" >/dev/null; then return; fi
  done
  fail "PostgreSQL did not start: $(tail -n 3 "$scratch/log")"
}

# The published run, in two steps. Each takes a port, and the second more options for pgbench.
load_tellers() {
  pgbench -p "$1" -i -q -I dtGv -s 10 --unlogged-tables 2>"$scratch/pgbench.log" || fail "$(cat "$scratch/pgbench.log")"
}

update_tellers() {
  cat >"$scratch/update-only-tellers.sql" <<'SCRIPT'
\set tid random(1, 10 * :scale)
\set delta random(-5000, 5000)
UPDATE pgbench_tellers SET tbalance = tbalance + :delta WHERE tid = :tid;
SCRIPT
  run_pgbench "$1" -n -s 10 -M prepared -j 5 -c 50 -f "$scratch/update-only-tellers.sql" "${@:2}"
}

# Runs pgbench on a port, requires that no transaction fails, and sets transactions and tps.
run_pgbench() {
  local log=$scratch/pgbench.log
  pgbench -p "$@" >"$log" 2>&1 && grep -q '^number of failed transactions: 0 ' "$log" && ! grep -qi error "$log" ||
    fail "pgbench -p $*: $(cat "$log")"
  transactions=$(sed -nE 's/^number of transactions actually processed: ([0-9]+).*/\1/p' "$log")
  tps=$(sed -nE 's/^tps = ([0-9]+).*/\1/p' "$log")
}
