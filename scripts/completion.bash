# shellcheck shell=bash
# Completion for gridmill. It asks the command's own help, so it cannot go stale.

_gridmill() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} length=1 choices
    [[ ${COMP_WORDS[1]} == dataset ]] && length=2
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | awk '/^  [a-z]/ && !seen[$1]++ { print $1 }')
    elif ((COMP_CWORD == length)); then
        choices=$("$1" dataset --help | awk '/^  dataset/ { print $2 }')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[@]:1:length}" --help | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\).*/\2/p')
    elif [[ $previous == --* ]]; then
        choices=$("$1" "${COMP_WORDS[@]:1:length}" --help |
            awk -v option="$previous" '$1 == option && $2 ~ /^[a-z0-9]+\|/ { gsub(/\|/, " ", $2); print $2 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _gridmill gridmill
