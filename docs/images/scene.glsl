// Balls on a chequered floor under a dusk sky, with a little grain.
vec2 p = vec2(float(j) / float(shape[0]), 1.0 - float(i) / float(shape[0]));
vec3 colour = mix(vec3(1.0, 0.75, 0.5), vec3(0.15, 0.35, 0.7), smoothstep(0.45, 1.0, p.y));
if (p.y < 0.45) {
  vec2 tile = floor(vec2(p.x - 0.67, 0.9) * 1.6 / (0.6 - p.y));
  colour = mix(vec3(0.16, 0.2, 0.24), vec3(0.8, 0.78, 0.7), mod(tile.x + tile.y, 2.0));
}
for (int n = 0; n < 3; n++) {
  float t = float(n);
  vec2 d = (p - vec2(0.33 + 0.39 * t, 0.5 - 0.07 * t)) / (0.25 - 0.06 * t);
  if (dot(d, d) < 1.0) {
    float light = max(dot(vec3(d, sqrt(1.0 - dot(d, d))), vec3(-0.4, 0.6, 0.69)), 0.0);
    colour = (0.5 + 0.45 * cos(2.1 * (t - vec3(0.0, 1.0, 2.0)))) * (0.25 + 0.75 * light) + pow(light, 40.0);
  }
}
return colour + 0.03 * grain(i, j);
