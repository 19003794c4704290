#!/usr/bin/env bash
# Builds a release archive with its checksum, and prints the archive's path.
#
#   scripts/release.sh [FOLDER]    (default: dist)
#
# The version is the commit's tag. For another platform, set GOOS, GOARCH and a CC that targets it.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
out=$(cd "${1:-$root/dist}" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cd "$root"
name=envlint_$(git describe --tags --always --dirty)_$(go env GOOS)_$(go env GOARCH)
mkdir "$stage/$name"
# Without cgo the build would succeed, and check no Python or JavaScript.
CGO_ENABLED=1 go build -trimpath -buildvcs=true -ldflags='-s -w' -o "$stage/$name/" ./cmd/envlint
git ls-files -z LICENSE README.md docs 'rules/*.md' scripts/review-checks.sh | tar --null -T - -cf - | tar -C "$stage/$name" -xf -
tar -C "$stage" -czf "$out/$name.tar.gz" "$name"

cd "$out"
checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
"${checksum[@]}" "$name.tar.gz" >"$name.tar.gz.sha256"
echo "$out/$name.tar.gz"
