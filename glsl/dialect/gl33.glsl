#version 330 core

#define VERTEX_IN in

#define VERTEX_OUT noperspective out

#define FRAGMENT_IN noperspective in

#define DECLARE_TARGETS(type, count) layout(location = 0) out type targets[count];

#define LOOP(n, count) for (int n = 0; n < (count); n++)

// An explicit level spares the derivatives, and on llvmpipe this is faster than texelFetch.
#define FETCH(sampler, at) textureLod(sampler, at, 0.0)

// Picks lanes without arithmetic, so that an infinity or a NaN on the other side stays there.
vec4 choose(bvec4 condition, vec4 yes, vec4 no) { return mix(no, yes, condition); }
