# shellcheck shell=bash
# Finds the fenced blocks of the manual, for the scripts beside this one.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# each_block KIND FUNCTION calls FUNCTION PAGE LINE TEXT for each block of a kind, and fails at the
# end if one call did. Code in the course is a `quotation` of a lesson, and cannot stand alone.
each_block() {
  local page lines at kind first text status=0
  for page in "$root/README.md" "$root"/docs/*.md; do
    mapfile -t lines <"$page"
    first=0
    for at in "${!lines[@]}"; do
      if ! [[ ${lines[at]} =~ ^\ *\`\`\`(.*) ]]; then
        text+=${lines[at]}$'\n'
      elif ((first == 0)); then
        kind=${BASH_REMATCH[1]} first=$((at + 2)) text=
      else
        [[ $kind == glsl || ($kind == cpp && $page == */course.md) ]] && kind=quotation
        if ! [[ $kind =~ ^(sh|cpp|quotation|text)$ ]]; then
          echo "$page:$first: a block must be marked sh, cpp, glsl or text" >&2
          status=1
        elif [[ $kind == "$1" ]] && ! "$2" "$page" "$first" "$text"; then
          echo "$page:$first: this block FAILED" >&2
          status=1
        fi
        first=0
      fi
    done
  done
  return $status
}
