// 8-bit levels.

// Rounded down, this is the nearest level from 0 to `top`, for x from 0 to 1. NaN becomes 0.
vec4 half_above_level(vec4 x, vec4 top) {
  return choose(greaterThan(x, vec4(0.0)), min(x, 1.0), vec4(0.0)) * top + 0.5;
}

vec4 level_of(vec4 x, vec4 top) { return floor(half_above_level(x, top)); }

vec4 load_bytes(vec4 texel) { return texel; }

vec4 store_bytes(vec4 cell) { return level_of(cell, vec4(255.0)) / 255.0; }

// One cell in each 32-bit word: a quarter of the fragments and fetches.
vec4 load_wide_bytes(uvec4 texel, float part) {
  uint word = part < 1.5 ? (part < 0.5 ? texel.x : texel.y) : (part < 2.5 ? texel.z : texel.w);
  return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u)) * (1.0 / 255.0);
}

uint word_of_bytes(vec4 cell) {
  ivec4 level = ivec4(half_above_level(cell, vec4(255.0)));
  return uint(level.x | level.y << 8 | level.z << 16 | level.w << 24);
}

uvec4 store_wide_bytes(vec4 a, vec4 b, vec4 c, vec4 d) {
  return uvec4(word_of_bytes(a), word_of_bytes(b), word_of_bytes(c), word_of_bytes(d));
}
