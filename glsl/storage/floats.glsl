// Each format has `load_<name>(texels...)` and `store_<name>(cells...)`. Where a texel holds
// several cells, or a cell takes several texels, a last argument says which part is meant.

vec4 load_floats(vec4 texel) { return texel; }

vec4 store_floats(vec4 cell) { return cell; }

// Each texel is the four bytes of one IEEE float, least significant first.
vec4 load_packed_floats(vec4 a, vec4 b, vec4 c, vec4 d) {
  vec4 byte0 = floor(vec4(a.x, b.x, c.x, d.x) * 255.0 + 0.5);
  vec4 byte1 = floor(vec4(a.y, b.y, c.y, d.y) * 255.0 + 0.5);
  vec4 byte2 = floor(vec4(a.z, b.z, c.z, d.z) * 255.0 + 0.5);
  vec4 byte3 = floor(vec4(a.w, b.w, c.w, d.w) * 255.0 + 0.5);
  vec4 negative = step(127.5, byte3);
  vec4 odd = step(127.5, byte2);
  vec4 exponent = 2.0 * (byte3 - 128.0 * negative) + odd;
  vec4 fraction = ((byte2 - 128.0 * odd) * 256.0 + byte1) * 256.0 + byte0;
  vec4 size = (1.0 + fraction * (1.0 / 8388608.0)) * exp2(exponent - 127.0);
  vec4 beyond = choose(equal(fraction, vec4(0.0)), vec4(INFINITY), vec4(NAN));
  size = choose(equal(exponent, vec4(255.0)), beyond, size * min(exponent, 1.0));
  return size * (ONE - 2.0 * negative);
}

// Only powers of two multiply the value, so every step is exact. log2 may miss by one.
vec4 store_packed_floats(vec4 cell, float part) {
  vec4 value = vec4(pick(cell, part));
  float exponent = clamp(floor(log2(abs(value.x))), -126.0, 127.0);
  float mantissa = scale_by_two(abs(value), vec4(-exponent)).x;
  float missed = mantissa < 1.0 ? -1.0 : (mantissa < 2.0 ? 0.0 : 1.0);
  float fraction = (mantissa * exp2(-missed) - 1.0) * 8388608.0;
  exponent += missed + 127.0;
  if (exponent < 0.5) fraction = 0.0;
  if (is_infinite(value).x) { exponent = 255.0; fraction = 0.0; }
  if (is_nan(value).x) { exponent = 255.0; fraction = 4194304.0; }
  vec3 above = floor(vec3(fraction / 256.0, fraction / 65536.0, exponent / 2.0));
  return vec4(fraction - 256.0 * above.x, above.x - 256.0 * above.y,
              above.y + 128.0 * (exponent - 2.0 * above.z),
              above.z + 128.0 * sign_bit(value).x) / 255.0;
}
