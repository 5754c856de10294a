# Bash completion for burgh. The words come from the program, so they include other people's stages.

# The names under the headings of a listing that match a pattern.
_burgh_names() {
    "${COMP_WORDS[0]}" "${@:2}" 2>/dev/null |
        awk -v heading="$1" '/^[^ ]/ { wanted = $0 ~ heading } wanted && /^  [^ ]/ { print $1 }'
}

_burgh() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    local command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)); then
        words=$("${COMP_WORDS[0]}" --help | awk '/^  burgh / { print $2 }')
    elif [[ $word == -* ]]; then
        words=$("${COMP_WORDS[0]}" "$command" --help 2>/dev/null | awk -F'[ =]+' '/^  --/ { print $2 }')
    elif [[ $before == --set || $before == --vary ]]; then
        words=$(_burgh_names '^Variables' describe "${COMP_WORDS[2]}" | sed 's/$/=/')
        compopt -o nospace 2>/dev/null
    elif ((COMP_CWORD == 2)); then
        case $command in
        run | validate | graph | sweep) words=$(_burgh_names '^(Pipelines|Sweeps)$' list) ;;
        describe) words=$(_burgh_names . list) ;;
        plugin) words='new check' ;;
        esac
    fi
    # Names are matched, never expanded: a variable's name comes from a file.
    COMPREPLY=()
    local candidate
    while read -r candidate; do
        [[ -n $candidate && $candidate == "$word"* ]] && COMPREPLY+=("$candidate")
    done <<<"${words// /$'\n'}"
    return 0
}

complete -o default -F _burgh burgh
