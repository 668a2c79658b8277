// 16-bit fixed point: 128 steps to an 8-bit level, from 128 levels below black. That leaves room
// for the overshoot of a sharp filter, and every 8-bit level is exact.

vec4 steps_of(vec4 cell) { return clamp(cell * 32640.0 + 16384.5, 0.0, 65535.0); }

vec4 value_of(vec4 steps) { return (steps - 16384.0) * (1.0 / 32640.0); }

vec4 load_fixed(vec4 high, vec4 low) {
  return value_of(floor(high * 255.0 + 0.5) * 256.0 + floor(low * 255.0 + 0.5));
}

vec4 store_fixed(vec4 cell, float part) {
  vec4 steps = floor(steps_of(cell));
  vec4 high = floor(steps / 256.0);
  return (part < 0.5 ? high : steps - 256.0 * high) / 255.0;
}

vec4 load_wide_fixed(uvec4 texel, float part) {
  uvec2 words = part < 0.5 ? texel.xy : texel.zw;
  return value_of(vec4(ivec4(words.x & 65535u, words.x >> 16, words.y & 65535u, words.y >> 16)));
}

uvec4 store_wide_fixed(vec4 a, vec4 b) {
  ivec4 first = ivec4(steps_of(a));
  ivec4 second = ivec4(steps_of(b));
  return uvec4(ivec4(first.xz, second.xz) | ivec4(first.yw, second.yw) << 16);
}
