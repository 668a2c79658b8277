#version 100
#if defined(VERTEX_SHADER) || (defined(GL_FRAGMENT_PRECISION_HIGH) && !defined(HALF_FLOATS))
precision highp float;
precision highp int;
precision highp sampler2D;
#else
precision mediump float;
precision mediump sampler2D;
#endif

// GLSL ES 1.00 wants a constant bound, but allows a break.
#define LOOP(n, count) for (int n = 0; n < 2147483647; n++) if (n >= (count)) break; else
