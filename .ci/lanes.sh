#!/usr/bin/env bash
# What .ci/run and .ci/long share.

stage() {
  echo "=== [$((SECONDS / 60))m$((SECONDS % 60))s] $*"
  "$@"
}

# side_by_side FIRST SECOND: runs two functions at once, and prints the second's output last.
# Their builds must use different target folders, or they would wait for each other.
side_by_side() {
  local first second status=0
  lane_log=${lane_log:-$(mktemp)}
  trap 'rm -f "$lane_log"' EXIT
  "$1" &
  first=$!
  "$2" >"$lane_log" 2>&1 &
  second=$!
  wait "$first" || status=$?
  wait "$second" || status=$?
  cat "$lane_log"
  stage echo "exit status $status"
  return "$status"
}
