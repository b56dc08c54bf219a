# read_value ID VERSION QUERY prints one value of a resource as JSON, and fails if it has none.
read_value() {
  local reply
  reply=$(rest get "$1" "$2" --query "$3" --output json) || return
  [[ -n $reply ]] || fail "$1 has no $3."
  printf %s "$reply"
}
