#!/bin/sh
# A review gate: fails if a change introduces an identity leak. Copy it, or call it from a project's own gate.
#
#   git diff --merge-base origin/main | scripts/review-checks.sh
#   scripts/review-checks.sh --diff change.patch [envlint flags]
#
# Run it in the work tree that the diff leads to. ENVLINT names the program if it is not on PATH.
# It ends with a PASS or FAIL line, and exits 0 (nothing new), 1 (new findings) or 2 (the check could not be made).
set -eu

fail() {
	printf 'FAIL: %s\n' "$1"
	exit 2
}

diff=-
case ${1:-} in
--diff)
	[ $# -ge 2 ] || fail "--diff needs a file"
	diff=$2
	shift 2
	;;
--diff=*)
	diff=${1#--diff=}
	shift
	;;
esac

[ -n "$diff" ] || fail "--diff needs a file"
if [ "$diff" = - ] && [ -t 0 ]; then
	fail "give a diff on standard input, or with --diff FILE"
fi

envlint=${ENVLINT:-envlint}
command -v "$envlint" >/dev/null || fail "$envlint is not installed"
exec "$envlint" --diff="$diff" "$@"
