# shellcheck shell=bash
# BASH_ENV while lines are traced: notes each command of the skill's files, once. src/sandbox/reach.ts reads the notes.
# All state is in arrays, which `set -a` cannot export. Each `2>/dev/null` hides this from `set -x`.
{
  declare -A __reach=([last]=$_ [notes]=$SKILLTWIN_REACH/bash [functions]=" $SKILLTWIN_FUNCTIONS ") __reach_seen __reach_files
  __reach[own]=${SKILLTWIN_OWN_TEXT:+${BASH_EXECUTION_STRING:+1}}

  # By whichever link or relative path the file was named, some end of that path is its place in the skill.
  __reach_locate() {
    __reach[rest]=/$1 __reach[place]=
    [[ $1 == /* ]] || __reach[rest]=$PWD/$1
    while [[ ${__reach[rest]} == */* ]]; do
      __reach[place]=/${__reach[rest]##*/}${__reach[place]} __reach[rest]=${__reach[rest]%/*}
      if [[ /skill${__reach[place]} -ef $1 ]]; then
        __reach_files[$1]=${__reach[place]}
        return 0
      fi
    done
    __reach_files[$1]=
  }

  # Takes the file, the line, the function and $_, which coming last stays as it was.
  __reach_note() {
    if [[ ${__reach_seen[$1:$2:$BASH_COMMAND]-} ]]; then
      builtin trap - DEBUG
      return 0
    fi
    # A loop that shows nothing new for this many commands is not to spend the call's time on being watched.
    __reach_seen[$1:$2:$BASH_COMMAND]=1 __reach[patience]=20000 __reach[place]=
    # Functions from the environment or from `bash -c` have no file, which Bash 5.3 tells by giving $0.
    if [[ $1 && $1 != environment && ($1 != "$0" || -e $1 || ! ${BASH_EXECUTION_STRING-}) ]]; then
      [[ ${__reach_files[$1]+known} ]] || __reach_locate "$1"
      __reach[place]=${__reach_files[$1]}
    elif [[ ${__reach[own]} && ${__reach[functions]} != *" $3 "* ]]; then
      __reach[place]=/
    fi
    if [[ ${__reach[place]} ]]; then
      __reach[start]=${BASH_COMMAND::200}
      builtin printf '%s\0' "${__reach[place]:1}" "$2:${__reach[start]%%[[:space:]=]*}" >>"${__reach[notes]}" || ((1))
    fi
    # Under `set -T` such a trap would fire in other functions too, and `set -v` would print ours.
    if [[ $BASH_COMMAND == @(trap\ *\ @(RETURN|DEBUG)*|set\ -*([a-zA-Z])v*|set\ -o\ verbose) ]]; then
      builtin set +T
      builtin trap - DEBUG
    fi
  }

  if [[ ${SKILLTWIN_SH-} ]]; then
    [[ $0 != /usr/bin/bash ]] || BASH_ARGV0=${SKILLTWIN_SH#/usr/bin/}
    set -o posix
  fi
  unset SKILLTWIN_SH SKILLTWIN_OWN_TEXT
  set -T
  # On one line, or LINENO would be off. `[[` and `((` leave $_ alone, and Bash itself puts back $? and PIPESTATUS.
  trap '{ [[ ${__reach_seen[${BASH_SOURCE-}:$LINENO:$BASH_COMMAND]-} ]] && ((--__reach[patience])) || __reach_note "${BASH_SOURCE-}" "$LINENO" "${FUNCNAME-}" "$_"; } 2>/dev/null' DEBUG
  : "${__reach[last]}"
} 2>/dev/null
