// Copies a texture of plain pixels to a framebuffer, at any scale.
FRAGMENT_IN vec2 position;
DECLARE_TARGETS(vec4, 1)

void main() { targets[0] = IS_PROVING ? PROOF : FETCH(input0, position); }
