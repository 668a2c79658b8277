// The cosine and sine of whole turns. Drivers' own are too coarse for a long transform, so these are
// Taylor series within an eighth of a turn of an axis.
vec2 turned(float turns) {
  float quarters = floor(4.0 * turns + 0.5);
  float x = (4.0 * turns - quarters * ONE) * (PI / 2.0);
  float t = x * x;
  vec2 near = vec2(1.0 + t * (-0.5 + t * (1.0 / 24.0 + t * (-1.0 / 720.0 + t / 40320.0))),
                   x + x * t * (-1.0 / 6.0 + t * (1.0 / 120.0 + t * (-1.0 / 5040.0 + t / 362880.0))));
  quarters -= 4.0 * floor(quarters / 4.0);
  near = quarters == 1.0 || quarters == 3.0 ? vec2(-near.y, near.x) : near;
  return quarters < 1.5 ? near : -near;
}

vec4 cosines_of_turns(vec4 t) { return vec4(turned(t.x).x, turned(t.y).x, turned(t.z).x, turned(t.w).x); }

vec4 sines_of_turns(vec4 t) { return vec4(turned(t.x).y, turned(t.y).y, turned(t.z).y, turned(t.w).y); }

// A cell of two complex numbers, as both real parts and then both imaginary ones, times a third.
vec4 rotated(vec4 pair, vec2 factor) { return pair * factor.x + vec4(-pair.zw, pair.xy) * factor.y; }
