// NumPy's results where GLSL's are undefined or lose a NaN.

vec4 keep_nan(vec4 x, vec4 result) { return choose(is_nan(x), x, result); }

vec4 minimum(vec4 a, vec4 b) { return choose(lessThan(a, b), a, keep_nan(a, b)); }

vec4 maximum(vec4 a, vec4 b) { return choose(greaterThan(a, b), a, keep_nan(a, b)); }

vec4 is_odd(vec4 whole) { return whole - 2.0 * floor(0.5 * whole); }

vec4 round_to_even(vec4 x) {
  vec4 below = floor(x);
  vec4 rest = x - below * ONE;
  return below + choose(equal(rest, vec4(0.5)), is_odd(below), vec4(greaterThan(rest, vec4(0.5))));
}

vec4 square_root(vec4 x) { return choose(lessThan(x, vec4(0.0)), vec4(NAN), sqrt(x)); }

// The upper 12 bits of x. A product of two such halves is exact.
vec4 upper_half(vec4 x) {
  vec4 scaled = x * 4097.0 * ONE;
  return choose(is_infinite(scaled), x, scaled - (scaled - x) * ONE);
}

// a - b * floor(a / b) would lose the answer in the rounding of the product. This is long
// division, ten bits at a time, in which every product is exact.
vec4 modulo(vec4 a, vec4 b) {
  vec4 rest = a;
  LOOP(n, 32) {
    vec4 shift = floor(log2(abs(rest)) - log2(abs(b))) - 10.0;
    shift = choose(greaterThan(shift, vec4(0.0)), min(shift, 250.0), vec4(0.0));
    vec4 divisor = scale_by_two(b, shift);
    vec4 upper = upper_half(divisor);
    vec4 times = floor(rest / divisor + 0.5);
    rest = (rest - times * upper) * ONE - times * ((divisor - upper) * ONE);
    if (shift == vec4(0.0)) break;
  }
  rest = choose(is_infinite(b), choose(is_infinite(a), vec4(NAN), a), rest);
  return choose(lessThan(sign(rest) * sign(b), vec4(0.0)), rest + b, rest);
}

// A weight of zero also hides an infinity or a NaN.
vec4 weighted(vec4 x, vec4 weight) { return choose(equal(weight, vec4(0.0)), weight, x * weight); }

// Colours divided by the alpha that weighted them. Where nothing shows, they are black.
vec4 unweighted(vec4 colours, float alpha) { return alpha <= 0.0 ? vec4(0.0) : colours / alpha; }

// Without the overflow of squaring the larger.
vec4 hypotenuse(vec4 a, vec4 b) {
  vec4 larger = maximum(abs(a), abs(b));
  vec4 ratio = min(abs(a), abs(b)) / larger;
  vec4 size = larger * choose(is_nan(ratio), vec4(1.0), sqrt(1.0 + ratio * ratio));
  return choose(is_infinite(a), abs(a), choose(is_infinite(b), abs(b), size));
}
