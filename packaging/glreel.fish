# Completion for fish. glreel itself says what may come next.
function __glreel_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l answer (command $words[1] --complete $words[2..] "$typed" 2>/dev/null)
    switch "$answer[1]"
        case words
            string join \n -- $answer[2..]
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case programs
            complete -C "$typed"
        case traces
            __fish_complete_suffix .reel
    end
end
complete -c glreel -f -k -a '(__glreel_complete)'
