// Each keeps the fourth lane.

vec4 luma(vec4 c) { return vec4(vec3(dot(c.rgb, vec3(0.299, 0.587, 0.114))), c.a); }

vec4 hsv_of(vec4 c) {
  float value = max(c.r, max(c.g, c.b));
  float chroma = value - min(c.r, min(c.g, c.b));
  vec3 sixths = (c.gbr - c.brg) / chroma + vec3(0.0, 2.0, 4.0);
  float hue = (value == c.r ? sixths.x : (value == c.g ? sixths.y : sixths.z)) / 6.0;
  vec3 hsv = chroma > 0.0 && value > 0.0 ? vec3(fract(hue), chroma / value, value) : vec3(0.0, 0.0, value);
  return vec4(keep_nan(vec4(dot(abs(c.rgb), vec3(1.0))), hsv.xyzz).xyz, c.a);
}

vec4 rgb_of(vec4 hsv) {
  vec3 pure = clamp(abs(6.0 * fract(hsv.x + vec3(0.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0, 0.0, 1.0);
  return vec4(keep_nan(hsv.xxxx, pure.rgbb - 1.0).rgb * hsv.y * hsv.z + hsv.z, hsv.a);
}

// sRGB's curve, which goes on straight below 0. These two work on all lanes.
vec4 decoded_srgb(vec4 c) {
  vec4 curved = pow(max(c + 0.055, 0.01) / 1.055, vec4(2.4));
  return choose(greaterThan(c, vec4(0.04045)), curved, c / 12.92);
}

vec4 encoded_srgb(vec4 c) {
  vec4 curved = 1.055 * pow(max(c, 0.001), vec4(1.0 / 2.4)) - 0.055;
  return choose(greaterThan(c, vec4(0.0031308)), curved, c * 12.92);
}
