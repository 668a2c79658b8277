// What GLSL 1.20 and ES 1.00 share.

#define VERTEX_IN attribute

#define VERTEX_OUT varying

#define FRAGMENT_IN varying

#define DECLARE_TARGETS(type, count)

#define targets gl_FragData

#define FETCH(sampler, at) texture2D(sampler, at)

// Picks lanes without arithmetic, so that an infinity or a NaN on the other side stays there.
vec4 choose(bvec4 condition, vec4 yes, vec4 no) {
  return vec4(condition.x ? yes.x : no.x, condition.y ? yes.y : no.y,
              condition.z ? yes.z : no.z, condition.w ? yes.w : no.w);
}
