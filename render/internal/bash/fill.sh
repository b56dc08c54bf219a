# json TEXT prints TEXT as a JSON string.
json() {
  local text=$1 backslash=\\ code character
  text=${text//"$backslash"/"$backslash$backslash"}
  text=${text//\"/"$backslash"\"}
  for code in 0{1..9} 0{a..f} 1{0..9} 1{a..f}; do
    printf -v character %b "\\x$code"
    text=${text//"$character"/"$backslash"u00$code}
  done
  printf '"%s"' "$text"
}

# fill copies JSON from its input, less the comment lines. A key or a value $NAME
# becomes that variable as a string, and @NAME the JSON that the variable holds.
# Only builtins see the values, so no secret reaches a command line or a file.
fill() {
  local fill_line fill_name fill_pattern='^(.*)([$@])([[:alnum:]_]+)(,?)$'
  while read -r fill_line; do
    if [[ $fill_line == '#'* ]]; then
      continue
    elif [[ $fill_line == '$'*': '* ]]; then
      fill_name=${fill_line%%:*} fill_line=:${fill_line#*:}
      fill_name=${fill_name#?}
      json "${!fill_name}"
    fi
    if [[ $fill_line =~ $fill_pattern ]]; then
      fill_name=${BASH_REMATCH[3]}
      printf %s "${BASH_REMATCH[1]}"
      if [[ ${BASH_REMATCH[2]} == @ ]]; then printf %s "${!fill_name}"; else json "${!fill_name}"; fi
      fill_line=${BASH_REMATCH[4]}
    fi
    printf '%s\n' "$fill_line"
  done
}
