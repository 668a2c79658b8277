// 16-bit fixed point with 64 steps to an 8-bit level, from -2 to 2. That leaves room for the
// overshoot of any filter that uses it, and every 8-bit level is exact.

#define STEPS 16320.0

vec4 load_fixed(vec4 high, vec4 low) {
  return ((floor(high * 255.0 + 0.5) - 128.0) * 256.0 + floor(low * 255.0 + 0.5)) * (1.0 / STEPS);
}

vec4 store_fixed(vec4 cell, float part) {
  vec4 steps = floor(cell * STEPS + 0.5);
  vec4 high = floor(steps / 256.0);
  return (part < 0.5 ? high + 128.0 : steps - 256.0 * high) / 255.0;
}

// Each half of a word is read in the upper half, which gives it its sign.
vec4 load_wide_fixed(uvec4 texel, float part) {
  ivec2 words = ivec2(part < 0.5 ? texel.xy : texel.zw);
  return vec4(words << 16, words & -65536) * (1.0 / STEPS / 65536.0);
}

uvec4 store_wide_fixed(vec4 a, vec4 b) {
  ivec4 first = ivec4(roundEven(a * STEPS));
  ivec4 second = ivec4(roundEven(b * STEPS));
  return uvec4(ivec4(first.xy, second.xy) & 65535 | ivec4(first.zw, second.zw) << 16);
}
