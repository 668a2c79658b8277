// 8-bit levels. Whatever is stored so has been clipped and rounded already.

vec4 load_bytes(vec4 texel) { return texel; }

vec4 store_bytes(vec4 cell) { return cell; }

// One cell in each 32-bit word: a quarter of the fragments and fetches.
vec4 load_wide_bytes(uvec4 texel, float part) {
  uint word = part < 1.5 ? (part < 0.5 ? texel.x : texel.y) : (part < 2.5 ? texel.z : texel.w);
  return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u)) * (1.0 / 255.0);
}

uint word_of_bytes(vec4 cell) {
  ivec4 level = ivec4(cell * 255.0 + 0.5) & 255;
  return uint(level.x | level.y << 8 | level.z << 16 | level.w << 24);
}

uvec4 store_wide_bytes(vec4 a, vec4 b, vec4 c, vec4 d) {
  return uvec4(word_of_bytes(a), word_of_bytes(b), word_of_bytes(c), word_of_bytes(d));
}
