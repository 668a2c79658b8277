// Each pixel is input 0 at the position that `source` gives. integers[0] holds that input's columns
// and rows. `wrapped`, `moved` and `is_blank` are the border's rule, and `pixel_at` reads a pixel.
vec4 tap(ivec2 wanted) {
  ivec2 at = ivec2(moved(wanted.x, integers[0].x), moved(wanted.y, integers[0].y));
  vec4 value = pixel_at(at.y, at.x);
  return is_blank(wanted, at) ? vec4(0.0) : value;
}

// A weight of 0 hides an infinity or a NaN.
vec4 blend(vec4 a, vec4 b, float share) { return share > 0.0 ? a * (1.0 - share) + b * share : a; }

vec4 pixel(int row, int cell) {
  vec2 at = source(row, cell);
  bool is_nowhere = !(abs(at.x) < 16000000.0 && abs(at.y) < 16000000.0);
  at = is_nowhere ? vec2(-2.0) : wrapped(at);
  if (is_nearest) return tap(ivec2(floor(at + 0.5)));
  ivec2 first = ivec2(floor(at));
  vec2 share = at - floor(at);
  return blend(blend(tap(first), tap(first + ivec2(1, 0)), share.x),
               blend(tap(first + ivec2(0, 1)), tap(first + ivec2(1, 1)), share.x), share.y);
}
