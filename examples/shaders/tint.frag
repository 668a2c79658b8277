// Plain GLSL: multiplies a picture by a colour.
uniform sampler2D picture;
uniform vec3 tint;
varying vec2 uv;

void main() { gl_FragColor = texture2D(picture, uv) * vec4(tint, 1.0); }
