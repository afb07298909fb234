# What the checks share: a scratch folder, and their tools. Source it from the project's root.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
oldest=3.11
export TRUC_HOME=$scratch/games
unset VIRTUAL_ENV

step() { printf '\n== %s\n' "$*"; }
has() { command -v "$1" >/dev/null; }

install_from_debian() {
    (($#)) || return 0
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

step "Tools"
if ! has uv; then
    python3 -m venv "$scratch/tools"
    "$scratch/tools/bin/pip" install --quiet uv
    ln -s "$scratch/tools/bin/uv" "$scratch/uv"
    PATH=$scratch:$PATH
fi
