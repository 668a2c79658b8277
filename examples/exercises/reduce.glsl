// One step towards the largest element of x: element i of the result is the larger of pair i.
// x has x_shape[0] elements, of any sign. If that is odd, the last has no partner and goes on
// as it is. A read beyond the end gives 0.
return x(2 * i); // One of the pair. Look at the other.
