// Drivers' own versions of these are wrong at the edges of their domains, or in the fourth digit.

#define PI 3.14159265358979

vec4 exponential(vec4 x) { return keep_nan(x, exp(x)); }

// Near 1, log(x) = 2 atanh((x - 1) / (x + 1)) keeps the digits that the built-in loses.
vec4 logarithm(vec4 x) {
  vec4 s = (x - 1.0) / (x + 1.0);
  vec4 t = s * s;
  vec4 series = s * (2.0 + t * (2.0 / 3.0 + t * (2.0 / 5.0 + t * (2.0 / 7.0 + t * (2.0 / 9.0)))));
  vec4 result = choose(lessThan(t, vec4(0.04)), series, log(x));
  result = choose(equal(x, vec4(0.0)), vec4(-INFINITY), choose(is_infinite(x), x, result));
  return choose(lessThan(x, vec4(0.0)), vec4(NAN), keep_nan(x, result));
}

// Whole exponents below 32 multiply, so that 3 ** 2 is exactly 9.
vec4 power(vec4 x, vec4 y) {
  vec4 bits = abs(y);
  vec4 square = abs(x);
  vec4 product = vec4(1.0);
  for (int n = 0; n < 5; n++) {
    product *= choose(equal(is_odd(bits), vec4(1.0)), square, vec4(1.0));
    square *= square;
    bits = floor(0.5 * bits);
  }
  bvec4 whole = equal(floor(y), y);
  product = choose(lessThan(y, vec4(0.0)), 1.0 / product, product);
  vec4 size = choose(equal(abs(x), vec4(1.0)), abs(x), exponential(y * logarithm(abs(x))));
  size = choose(whole, choose(equal(bits, vec4(0.0)), product, size), size);
  size = choose(equal(is_odd(y) * sign_bit(x), vec4(1.0)), -size, size);
  vec4 root = choose(is_infinite(x), size, vec4(NAN));
  return choose(lessThan(x, vec4(0.0)), choose(whole, size, root), size);
}

vec4 hyperbolic_tangent(vec4 x) {
  vec4 t = x * x;
  vec4 series = x + x * t * (-1.0 / 3.0 + t * (2.0 / 15.0 + t * (-17.0 / 315.0 + t * 62.0 / 2835.0)));
  vec4 general = sign(x) * (1.0 - 2.0 / (exp(2.0 * min(abs(x), 20.0)) + 1.0));
  return keep_nan(x, choose(lessThan(t, vec4(0.09)), series, general));
}

// The same angle within a turn, where it is too large for the built-in sine. x / (2 pi) is a sum of
// exact products, of a half of x and a digit of 1 / (2 pi) in base 4096, of which the fractions count.
vec4 small_angle(vec4 x) {
  vec4 digits0 = vec4(651.0, 3680.0, 3513.0, 913.0);
  vec4 digits1 = vec4(84.0, 2687.0, 157.0, 1524.0);
  vec4 digits2 = vec4(2004.0, 3383.0, 1795.0, 1752.0);
  vec4 digits3 = vec4(2646.0, 1615.0, 270.0, 1040.0);
  vec4 upper = upper_half(x / 4096.0);
  vec4 lower = x / 4096.0 - upper * ONE;
  vec4 turns = vec4(0.0);
  bvec4 large = greaterThan(abs(x), vec4(1000.0));
  LOOP(n, int(14.0 * ONE)) {
    if (!any(large)) break;
    turns = fract(turns + fract(upper * digits0.x) + fract(lower * digits0.x));
    upper /= 4096.0;
    lower /= 4096.0;
    digits0 = vec4(digits0.yzw, digits1.x);
    digits1 = vec4(digits1.yzw, digits2.x);
    digits2 = vec4(digits2.yzw, digits3.x);
    digits3 = digits3.yzww;
  }
  return choose(large, 2.0 * PI * turns, x);
}

vec4 if_finite(vec4 x, vec4 result) {
  return choose(lessThan(abs(x), vec4(INFINITY)), result, vec4(NAN));
}

vec4 sine(vec4 x) { return if_finite(x, sin(small_angle(x))); }

vec4 cosine(vec4 x) { return if_finite(x, cos(small_angle(x))); }

// The angle is folded to within pi / 8 of 0 or of pi / 4, where the Taylor series is short.
vec4 arctangent(vec4 y, vec4 x) {
  vec4 ratio = min(abs(x), abs(y)) / max(abs(x), abs(y));
  ratio = choose(equal(abs(x), abs(y) * ONE), vec4(notEqual(x, vec4(0.0))), ratio);
  vec4 diagonal = step(0.41421356, ratio);
  vec4 s = (ratio - diagonal) / (1.0 + ratio * diagonal);
  vec4 t = s * s;
  vec4 tail = 1.0 / 9.0 + t * (-1.0 / 11.0 + t * (1.0 / 13.0 - t / 15.0));
  vec4 angle = diagonal * (PI / 4.0) + s + s * t * (-1.0 / 3.0 + t * (0.2 + t * (-1.0 / 7.0 + t * tail)));
  angle = choose(greaterThan(abs(y), abs(x)), PI / 2.0 - angle, angle);
  angle = choose(equal(sign_bit(x), vec4(1.0)), PI - angle, angle);
  return keep_nan(x, keep_nan(y, angle * (1.0 - 2.0 * sign_bit(y))));
}

// The cosine that goes with a sine, or the reverse.
vec4 other_leg(vec4 x) { return square_root((1.0 - x) * (1.0 + x)); }
