# For the scripts of this folder to source, after `set -euo pipefail`.
#
#   source_folder     the checkout
#   work              an empty folder outside it, which is removed at the end
#   install_riposte   builds the .deb from build/ and unpacks it under $work; sets $prefix, and
#                     exports the paths by which its programs, libraries and packages are found
#   start_server ...  runs the installed `riposte serve` with these further arguments; sets $address,
#                     $server_log and $server_id. Servers are stopped at the end
#   announce TEXT     heads a step
#   fail TEXT         ends the script
#
# With RIPOSTE_DEB naming a .deb, install_riposte builds nothing. This file takes the EXIT trap: to
# have another process of yours stopped at the end, add its id to the array `started`.

source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_folder=$source_folder/build
work=$(mktemp -d "${TMPDIR:-/tmp}/riposte-portability.XXXXXX")
started=()

clean_up() {
    if ((${#started[@]} > 0)); then
        # SIGTERM would have a server finish its match.
        kill -KILL "${started[@]}" 2>/dev/null || true
        wait "${started[@]}" 2>/dev/null || true
    fi
    rm -rf "$work"
}
trap clean_up EXIT

announce() {
    printf '\n== %s (%d s in)\n' "$1" "$SECONDS"
}

fail() {
    echo "$(basename "$0"): $1" >&2
    exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    fail "this failed: $*"
}

build_headless() {
    "$source_folder/deploy/install-packages" build test deb
    [[ -f $build_folder/CMakeCache.txt ]] || quietly cmake -S "$source_folder" --preset release
    quietly cmake --build "$build_folder" --target headless
}

# build_package FOLDER leaves out the viewer.
build_package() {
    build_headless
    quietly cpack --config "$build_folder/CPackConfig.cmake" -G DEB -B "$1" \
        -D CPACK_COMPONENTS_ALL="server;bots;data;development;systemd"
}

# use_prefix FOLDER
use_prefix() {
    prefix=$1
    library_folder=$(dirname "$(find "$prefix" -name libriposte.so)")
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
    export PKG_CONFIG_PATH=$library_folder/pkgconfig LD_LIBRARY_PATH=$library_folder
}

install_riposte() {
    if [[ -z ${RIPOSTE_DEB-} ]]; then
        local folder=${RIPOSTE_PACKAGE_FOLDER:-$work/package}
        compgen -G "$folder/riposte_*.deb" >/dev/null || build_package "$folder"
        RIPOSTE_DEB=$(echo "$folder"/riposte_*.deb)
    fi
    dpkg-deb --extract "$RIPOSTE_DEB" "$work/root"
    use_prefix "$work/root/usr"
}

start_server() {
    local folder
    folder=$(mktemp -d "$work/server.XXXXXX")
    server_log=$folder/log
    : >"$server_log"
    (cd "$folder" && exec "$prefix/bin/riposte" serve --listen 127.0.0.1:0 --data "$folder/data" \
        "$@") >>"$server_log" 2>&1 &
    server_id=$!
    started+=("$server_id")
    for _ in {1..600}; do
        address=$(sed -n 's/.*[Ll]istening on \(127\.0\.0\.1:[0-9]*\).*/\1/p' "$server_log" | head -1)
        [[ -z $address ]] || return 0
        kill -0 "$server_id" 2>/dev/null || break
        sleep 0.1
    done
    cat "$server_log" >&2
    fail "the server did not start"
}
