// 16-bit fixed point with 64 steps to an 8-bit level, from -2 to 2. That leaves room for the
// overshoot of any filter that uses it.

// The first texel has the whole part of 63.75 times the value, and the second its fraction. The
// offset is added last, so that 16-bit arithmetic keeps small values apart.
vec4 load_fixed(vec4 whole, vec4 fraction) {
  return (floor(whole * 255.0 - 127.5) + fraction) * (1.0 / 63.75);
}

vec4 store_fixed(vec4 cell, float part) {
  vec4 scaled = cell * 63.75;
  return part < 0.5 ? floor(scaled) * (1.0 / 255.0) + 0.50196078 : fract(scaled);
}

#define STEPS 16320.0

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
