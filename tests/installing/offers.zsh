# Prints what Tab offers after a line, by typing it into a shell on a pseudo-terminal.
# Usage: zsh -f offers.zsh FOLDER_OF_COMPLETIONS LINE

zmodload zsh/zpty
found=$(mktemp)
export FOLDER=$1 FOUND=$found
export SETUP='
fpath=($FOLDER $fpath)
autoload compinit
compinit -u -D
compadd() {
    local -a matches
    if ((! $@[(I)-[OAD]])); then
        builtin compadd -O matches "$@"
        print -rl -- $matches >>$FOUND
    fi
    builtin compadd "$@"
}
complete_and_leave() {
    zle complete-word
    kill -HUP $$
}
zle -N complete_and_leave
bindkey "^I" complete_and_leave'

zpty shell zsh -f -i
zpty -w shell 'eval $SETUP; print READY$?'
zpty -r shell output '*READY0*'
zpty -w -n shell "$2"$'\t'
zpty -r shell >/dev/null
cat $found
rm $found
