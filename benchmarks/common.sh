# Sourced by every benchmark. Sets $root, $here, $weft, $peers and a $scratch folder that is removed at the end.
set -euo pipefail
export LC_ALL=C OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
here=$(dirname "$(realpath "$0")")
root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
weft=$root/weft
shared=$root/../shared
two_hosts=$shared/tools/two-hosts
peers=${WEFT_PEERS:-$HOME/.cache/weft/peers}
rounds=${ROUNDS:-3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
source "$root/tools/find-jdk"

# measure NAME COMMAND...: runs a command that prints lines of "KEY NUMBER", and keeps each as NAME.KEY.
# Call it for Weft and its peer in turn, $rounds times, so that both meet the same machine.
measure() {
  local name=$1
  shift
  "$@" </dev/null | awk -v name="$name" 'NF == 2 { print name "." $1, $2 }' >>"$scratch/samples"
}

# wall COMMAND...: prints its seconds for measure, and leaves its output in $scratch/out.
wall() {
  local start=$EPOCHREALTIME
  "$@" >"$scratch/out" 2>"$scratch/err" || { cat "$scratch/err" >&2 && exit 1; }
  awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print "seconds", end - start }'
}

# median NAME.KEY
median() {
  awk -v key="$1" '$1 == key { print $2 }' "$scratch/samples" | sort -g |
    awk -v key="$1" '{ v[NR] = $1 }
      END { if (!NR) { print "no sample of " key >"/dev/stderr"; exit 1 } printf "%.15g\n", (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# row WORK WEFT PEER-NAME PEER UNIT TARGET: one line of the table. A figure is a number or a NAME.KEY.
row() {
  local ours=$2 theirs=$4
  [[ $ours == [0-9.]* ]] || ours=$(median "$ours")
  [[ $theirs == [0-9.]* ]] || theirs=$(median "$theirs")
  printf '%s\t%.4g\t%s\t%.4g\t%s\t%s\n' "$1" "$ours" "$3" "$theirs" "$5" "$6"
}

# agree NAME.KEY NAME.KEY: fails unless two results are equal to nine digits.
agree() {
  local a b
  a=$(median "$1")
  b=$(median "$2")
  awk -v a="$a" -v b="$b" 'BEGIN { exit !((a - b) ^ 2 <= 1e-18 * b ^ 2) }' || {
    echo "wrong result: $1 is $a, but $2 is $b" >&2
    exit 1
  }
}
