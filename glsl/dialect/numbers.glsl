// The uniform `special` hides 1, infinity and NaN from the compiler. GLSL has no literal for the
// last two, and a factor of ONE stops rewrites such as (x + y) - x into y.

#define ONE special.x

#define INFINITY special.y

#define NAN special.z

#define IS_PROVING (special.w > 0.5)

bvec4 is_nan(vec4 x) { return notEqual(x, x * ONE); }

bvec4 is_infinite(vec4 x) { return equal(abs(x), vec4(INFINITY)); }

// 1 where the sign bit is set, which tells -0 from 0.
vec4 sign_bit(vec4 x) { return vec4(lessThan(x + 1.0 / x, vec4(0.0))); }

// x * 2^n for a whole n, in two steps because 2^n itself may be out of range.
vec4 scale_by_two(vec4 x, vec4 n) {
  vec4 first = floor(0.5 * n);
  return (x * exp2(first) * ONE) * exp2(n - first);
}

// cell[lane], which old dialects allow only for a constant lane.
float pick(vec4 cell, float lane) {
  return lane < 1.5 ? (lane < 0.5 ? cell.x : cell.y) : (lane < 2.5 ? cell.z : cell.w);
}

// Unlike float(x), this refuses a vector.
float one_number(float x) { return x; }
float one_number(int x) { return float(x); }
float one_number(bool x) { return float(x); }

// Rounds down, for a positive divisor. Some devices divide integers as floats and miss by one;
// others divide them slowly. This estimates in floats and corrects with exact products.
int quotient(int n, int divisor) {
  int q = int(float(n) / float(divisor));
  q += int(floor((float(n - q * divisor) + 0.5) / float(divisor)));
  int rest = n - q * divisor;
  return rest < 0 ? q - 1 : (rest >= divisor ? q + 1 : q);
}

int remainder(int n, int divisor) { return n - quotient(n, divisor) * divisor; }

// Rounds towards zero, as C++ does.
int truncated_quotient(int n, int divisor) {
  int q = quotient(n < 0 ? -n : n, divisor < 0 ? -divisor : divisor);
  return (n < 0) == (divisor < 0) ? q : -q;
}

// llvmpipe ends loops silently once an invocation has run 65,535 iterations in all. A loop that
// should run twice, and does not, shows that this has happened.
bool loops_were_cut() {
  float laps = 0.0;
  LOOP(n, int(3.0 * ONE)) laps += ONE;
  return laps < 2.5;
}
