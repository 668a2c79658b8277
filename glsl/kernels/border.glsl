// Each rule takes a position to the one that is read, given the first and last that exist.

float border_edge(float at, vec2 ends) { return clamp(at, ends.x, ends.y); }

float border_wrap(float at, vec2 ends) {
  float period = ends.y - ends.x + 1.0;
  return at - period * floor((at - ends.x + 0.5) / period);
}

float border_reflect(float at, vec2 ends) {
  float period = max(2.0 * (ends.y - ends.x), 1.0);
  float along = at - ends.x;
  return ends.x + abs(along - period * floor(along / period + 0.5));
}

// 1 inside and 0 outside.
vec4 within(vec4 at, vec2 ends) { return step(ends.x, at) * step(at, vec4(ends.y)); }

// The whole number near `estimate` whose remainder by 16 is 16 * residue.
float snapped(float estimate, float residue) {
  return floor(estimate / 16.0 - residue + 0.5) * 16.0 + floor(residue * 16.0 + 0.5);
}

// The same rules for the whole-number indices of users' kernels.
int index_edge(int at, int size) { return at < 0 ? 0 : (at < size ? at : size - 1); }

int index_wrap(int at, int size) { return remainder(at, size); }

int index_reflect(int at, int size) {
  int turn = remainder(at, size > 1 ? 2 * size - 2 : 1);
  return turn < size ? turn : 2 * size - 2 - turn;
}
