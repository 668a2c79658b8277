// Stands around a shader that was written for another host, whose `main` is now `user_main`.
#ifdef VERTEX_SHADER
#if __VERSION__ >= 330
in vec2 corner;
out vec2 gpgpu_place;
#else
attribute vec2 corner;
varying vec2 gpgpu_place;
#endif
vec4 gpgpu_position() { return vec4(corner * 2.0 - 1.0, 0.0, 1.0); }
void gpgpu_cover() {
  gpgpu_place = corner;
  gl_Position = gpgpu_position();
}
#else
#if __VERSION__ >= 330
in vec2 gpgpu_place;
layout(location = 0) out vec4 targets[1];
#define gpgpu_projected textureProj
#else
varying vec2 gpgpu_place;
#define targets gl_FragData
#define gpgpu_projected texture2DProj
#endif
vec4 gpgpu_colour[1];
vec4 gpgpu_places[1];
#endif
// The user's code.
#ifdef VERTEX_SHADER
void main() { user_main(); }
#else
uniform vec4 special;
uniform vec4 gpgpu_alarm;

void main() {
#ifdef GPGPU_PROOF
  if (special.w > 0.5) {
    targets[0] = GPGPU_PROOF;
    return;
  }
#endif
  gpgpu_colour[0] = vec4(0.0);
  gpgpu_places[0] = vec4(gpgpu_place, 0.0, 1.0);
  GPGPU_SETUP
  user_main();
  targets[0] = GPGPU_OUTPUT;
#ifdef GPGPU_WATCHES_LOOPS
  float gpgpu_laps = 0.0;
  for (int n = 0; n < 1000; n++) {
    if (float(n) >= 3.0 * special.x) break;
    gpgpu_laps += special.x;
  }
  if (gpgpu_laps < 2.5) targets[0] = gpgpu_alarm;
#endif
}
#endif
