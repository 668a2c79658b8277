// In Shadertoy's form: waves of colour that drift with time.
void mainImage(out vec4 colour, in vec2 pixel) {
  vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
  float wave = sin(3.0 * p.x + iTime) + sin(4.0 * length(p - vec2(sin(iTime), 0.3)) - 2.0 * iTime);
  colour = vec4(0.5 + 0.5 * cos(2.0 * wave + vec3(0.0, 2.0, 4.0)), 1.0);
}
