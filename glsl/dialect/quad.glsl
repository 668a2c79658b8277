// The quad fills the viewport. Fragments learn their position from it, because gl_FragCoord has
// too few bits on OpenGL ES 2.
VERTEX_IN vec2 corner;
VERTEX_OUT vec2 position;
uniform vec4 area;

void main() {
  position = area.xy + corner * area.zw;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
  relay_uniforms(corner.x >= 0.0);
}
