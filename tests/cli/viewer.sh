#!/usr/bin/env bash
# Works `gpgpu view` with real input events, and looks at the screen. It needs an X server of
# at least 1000 x 950 and no window manager: viewer.sh PROGRAM
set -euo pipefail
gpgpu=$1
folder=$(mktemp -d) && cd "$folder"
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$folder"' EXIT

open_window() {
  "$gpgpu" view "$@" 2>messages &
  viewer=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name x)
  xdotool mousemove 200 200
}

close_window() { xdotool key "$1" && wait "$viewer"; }

# colour_at X Y: red, green and blue on the screen
colour_at() {
  pixels | od -An -tu1 -j $((4 * (900 * $2 + $1))) -N3 | awk '{ print $3, $2, $1 }' || true
}

pixels() { xwd -id "$window" -nobdrs -silent | tail -c $((4 * 900 * 830)); }

# eventually WHAT COMMAND...
eventually() {
  for _ in $(seq 200); do
    "${@:2}" && return
    sleep 0.1
  done
  echo "FAILED: $1; the screen has $(colour_at 100 100) at (100, 100)" && cat messages && exit 1
}

shows() { [[ $(colour_at "$1" "$2") == "$3" ]]; }
status_bar() { pixels | tail -c $((4 * 900 * 30)) | cksum; }
status_bar_is_not() { [[ $(status_bar) != "$1" ]]; }
write_shader() { printf 'uniform sampler2D s; varying vec2 v;\nvoid main() { gl_FragColor = %s; }' "$1" >mine.frag; }

"$gpgpu" run '[[0.2, 0.4], [0.6, 0.8]]' -o in.png # From 50 to 850 in a window of 900 x 830.
write_shader 'vec4(texture2D(s, v).r, 0.0, 0.0, 1.0)'
open_window 'shader("mine.frag", x)' in.png
eventually "the top left" shows 100 100 "51 0 0"
eventually "the bottom right" shows 800 700 "204 0 0"
bar=$(status_bar)
xdotool mousemove 600 600
eventually "another value under the pointer" status_bar_is_not "$bar"
xdotool key b
eventually "before, left of the pointer" shows 100 100 "51 51 51"
eventually "after, right of it" shows 800 100 "102 0 0"
xdotool key b click --repeat 12 4
eventually "zoom" shows 100 100 "204 0 0"
xdotool key f
eventually "fit" shows 100 100 "51 0 0"
xdotool mousedown 1 sleep 0.2 mousemove 100 600 sleep 0.2 mouseup 1
eventually "pan" shows 100 100 "102 0 0"
xdotool key f

write_shader 'vec4(0.0, texture2D(s, v).r, 0.0, 1.0)'
eventually "a saved file reloads" shows 800 700 "0 204 0"
write_shader 'oops'
eventually "the error names the line" grep -q "mine.frag, line 2: .oops" messages
eventually "the error is on the screen" shows 895 1 "140 20 20"
eventually "the last picture stays" shows 800 700 "0 204 0"
write_shader 'vec4(0.0, 0.0, 1.0, 1.0)'
eventually "a mended file reloads" shows 800 1 "0 0 255"
xdotool key s
eventually "a screenshot" test -e gpgpu-0001.png
[[ $("$gpgpu" run 'x[1, 1, :]' gpgpu-0001.png) == "0 0 1 1" ]]
close_window q

open_window 'minimum(x + 0.2, 1)' --iterate --paused --fps 5 in.png
eventually "one step from the input" shows 100 100 "102 102 102"
xdotool key Right
eventually "a single step" shows 100 100 "153 153 153"
sleep 0.5 && shows 100 100 "153 153 153"
xdotool key space
eventually "it runs" shows 100 100 "255 255 255"
xdotool key space r
eventually "a restart" shows 100 100 "102 102 102"
close_window Escape
