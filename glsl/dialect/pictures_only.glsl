// On a device that runs only 8-bit picture work, these replace the definitions of the same names.
// Such work is known to stay finite and within each function's domain, and instructions are scarce.

#define ONE 1.0

#define choose(condition, yes, no) mix(no, yes, vec4(condition))

#define keep_nan(x, result) (result)

#define is_nan(x) bvec4(false)

#define minimum(a, b) min(a, b)

#define maximum(a, b) max(a, b)

#define weighted(x, weight) ((x) * (weight))

#define square_root(x) sqrt(max(x, 0.0))

#define power(x, y) pow(abs(x), y)

#define logarithm(x) log(x)

#define sine(x) sin(x)

#define cosine(x) cos(x)
