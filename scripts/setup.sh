# shellcheck shell=bash
# The set-up that the other scripts share. Its chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_packages=(cmake make gcc libc6-dev zlib1g-dev libisal-dev libarchive-dev nettle-dev)
# shellcheck disable=SC2034
test_packages=(libcmocka-dev python3 python3-dev python3-pytest python3-numpy python3-pandas zstd
    xz-utils zip strace qqwing cadical minizinc)

say() { echo "gridmill: $*" >&2; }

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of these Debian packages that are missing.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    if ! { "${as_root[@]}" apt-get update -qq || true; } >&2 </dev/null ||
        ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null; then
        say "could not install ${missing[*]}"
        return 1
    fi
}

has_header() { echo "#include <$1>" | "${CC:-cc}" -E - >/dev/null 2>&1; }

# Where we cannot install, names what a build lacks.
check_build_tools() {
    local missing=()
    command -v cmake >/dev/null || missing+=("CMake 3.18 or later")
    command -v make >/dev/null || missing+=(make)
    if command -v "${CC:-cc}" >/dev/null; then
        has_header zlib.h || missing+=("zlib's development files")
        has_header omp.h || missing+=("the compiler's OpenMP library")
    else
        missing+=("a C compiler with OpenMP (gcc or clang)")
    fi
    ((${#missing[@]})) || return 0
    say "please install: $(printf '%s; ' "${missing[@]}")then run this again"
    exit 2
}

provide_for_build() {
    { is_debian && install_missing "${build_packages[@]}"; } || check_build_tools
}

# Gets what a build needs, and these packages too.
provide() {
    provide_for_build
    ! is_debian || install_missing "$@"
}

# build FOLDER TARGET [CMAKE OPTION...]: says nothing unless it has news or fails.
build() {
    local folder=$root/$1 target=$2 log
    shift 2
    mkdir -p "$folder"
    log=$folder/build.log
    (
        # The two ends of a shell pipeline may both be here.
        ! command -v flock >/dev/null || flock 9
        [[ -x $folder/gridmill ]] || say "building in $folder"
        if ! {
            { [[ -f $folder/configured && $# == 0 ]] ||
                cmake -S "${source_folder:-$root}" -B "$folder" -DCMAKE_BUILD_TYPE=Release "$@"; } &&
                touch "$folder/configured" &&
                cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)"
        } >"$log" 2>&1 </dev/null; then
            cat "$log" >&2
            say "the build failed"
            exit 2
        fi
    ) 9>"$folder/lock"
}
