#compdef glreel
# Completion for zsh. glreel itself says what may come next.
local -a answer offers
answer=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
[[ $answer[1] == words ]] || compset -P 1 '--*='
case $answer[1] in
  words)
    offers=("${(@)${(@)answer[2,-1]%$'\t'}/$'\t'/:}")
    if [[ $offers[1] == *= ]]; then _describe name offers -S ''; else _describe word offers; fi
    ;;
  files) _files ;;
  folders) _files -/ ;;
  programs) _command_names -e ;;
  traces) _files -g '*.reel(-.)' ;;
esac
