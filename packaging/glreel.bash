# shellcheck shell=bash
# Completion for bash. glreel itself says what may come next.
_glreel() {
  local word last="" words=() kind
  # Bash has cut the words at these signs.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    if [[ $last && ($word == [=:] || $last == [=:]) ]]; then words[-1]+=$word; else words+=("$word"); fi
    last=$word
  done
  COMPREPLY=()
  {
    read -r kind
    while read -r word _; do COMPREPLY+=("${word#"${words[-1]%"$2"}"}"); done
  } < <("${1/#\~/$HOME}" --complete "${words[@]}" 2>/dev/null)
  case $kind in
    words) [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace ;;
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    programs) compopt -o filenames && mapfile -t COMPREPLY < <(compgen -c -- "$2") ;;
    traces) compopt -o filenames -o plusdirs -o default && mapfile -t COMPREPLY < <(compgen -f -X '!*.reel' -- "$2") ;;
  esac
}
complete -F _glreel glreel
