# Runs the steps of a script side by side, and says how long each has taken.

# Runs the function that is named, with that name before each line that it prints.
step() {
  local start=$SECONDS status=0
  # In the background, since a function that is tested for failure goes on after its first.
  "$1" 2>&1 | while IFS= read -r line || [ -n "$line" ]; do echo "$1 | $line"; done &
  wait $! || status=$?
  echo "== $1: $( ((status == 0)) && echo passed || echo FAILED) after $((SECONDS - start)) s"
  return $status
}

# Runs the functions that are named at the same time, and fails in the end if any has.
together() {
  local name job jobs=() status=0
  # A script's background jobs ignore Ctrl-C, so it is passed on as a request to terminate.
  trap 'trap - INT; kill 0' INT
  for name in "$@"; do
    step "$name" &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do
    wait "$job" || status=$?
  done
  return $status
}
