# For the scripts that compare a build of the SDK with this machine's, to source after common.sh.
#
#   build_reference             builds the host and this machine's player, and has that play
#   build_sdk NAME OPTION...    builds the SDK alone in build-NAME with these CMake options; sets $sdk
#   build_player COMPILER ...   compiles the player with these further arguments
#   play NAME link|udp ...      runs that command as the player, with its report in $work/NAME.txt
#   play_alike NAME ...         the same over a link, and the report must be the reference's
#   start_wine                  gives Wine a folder of its own, and stops it at the end

lockstep=$source_folder/tests/portability/lockstep
public_headers=(-I"$source_folder"/{client_sdk,shared,server}/include)
sdk_targets=(riposte_client riposte_client_shared)
strict=(-std=c11 -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror)

build_sdk() {
    sdk=$source_folder/build-$1
    shift
    quietly cmake -S "$source_folder" -B "$sdk" -G Ninja -DRIPOSTE_SERVER=OFF \
        -DRIPOSTE_WARNINGS_AS_ERRORS=ON "$@"
    quietly cmake --build "$sdk" --target "${sdk_targets[@]}"
}

build_player() {
    quietly "$1" "${strict[@]}" "${public_headers[@]}" "$lockstep"/{player,script}.c "${@:2}" -lm
}

play() {
    local name=$1 transport=$2 answers=$work/$1.pipe
    shift 2
    mkfifo "$answers"
    # shellcheck disable=SC2094 # It is a pipe.
    if ! (cd "$work" && timeout 900 "$@" "$transport" "$name.txt") <"$answers" |
        "$work/host" "$source_folder/server/games/arena" >"$answers"; then
        tail -n 3 "$work/$name.txt" >&2
        fail "the player \"$name\" failed"
    fi
}

# Leaves out the digests.
show_visits() {
    grep -v '^ ' "$work/$1.txt"
}

play_alike() {
    play "$1" link "${@:2}"
    diff -U 2 "$work/reference.txt" "$work/$1.txt" >"$work/difference" || {
        head -n 12 "$work/difference" >&2
        fail "the player \"$1\" differs from this machine's"
    }
    echo "$1: all $(grep -c '^ ' "$work/$1.txt") lines of digests are those of this machine"
}

start_wine() {
    export WINEPREFIX=$source_folder/build-windows/wine WINEDEBUG=-all DISPLAY=
    export WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill || true; clean_up' EXIT
    # Were its own processes to start with a player, they would hold that player's pipes open.
    wineserver --persistent=60 &>/dev/null </dev/null
    wine wineboot --init &>/dev/null </dev/null
}

build_reference() {
    announce "This machine's SDK plays"
    "$source_folder/deploy/install-packages" build test
    [[ -f $build_folder/CMakeCache.txt ]] || quietly cmake -S "$source_folder" --preset release
    quietly cmake --build "$build_folder" --target riposte_server riposte_client_shared
    local linking=(-L"$build_folder/lib" "-Wl,-rpath,$build_folder/lib")
    quietly cc "${strict[@]}" "${public_headers[@]}" "$lockstep/host.c" -o "$work/host" \
        "${linking[@]}" -lriposte-server
    build_player cc -o "$work/reference" "${linking[@]}" -lriposte
    play reference link "$work/reference"
    show_visits reference
}
