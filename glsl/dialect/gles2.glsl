#version 100
precision highp float;
precision highp int;
precision highp sampler2D;

// GLSL ES 1.00 wants a constant bound, but allows a break.
#define LOOP(n, count) for (int n = 0; n < 2147483647; n++) if (n >= (count)) break; else
