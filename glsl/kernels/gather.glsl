// Each element is one element of the input, found by walking three axes over the input's elements
// in row-major order. Each of integers[0] to [2] is an axis: the first index, the step, the input's
// length, and the elements between two indices. `rule(at, lengths)` applies the axes' borders.
float element(int row, int column, int channel) {
  ivec4 lengths = integers[3]; // Of the last two axes; then the offset of the first element.
  ivec4 grids = integers[4];   // Columns and channels of the output, then of the input.
  int number = (row * grids.x + column) * grids.y + channel;
  int outer = quotient(number, lengths.y);
  int first = quotient(outer, lengths.x);
  ivec3 wanted = ivec3(integers[0].x, integers[1].x, integers[2].x) +
                 ivec3(integers[0].y, integers[1].y, integers[2].y) *
                     ivec3(first, outer - first * lengths.x, number - outer * lengths.y);
  ivec3 at = rule(wanted, ivec3(integers[0].z, integers[1].z, integers[2].z));
  int source = lengths.z + at.x * integers[0].w + at.y * integers[1].w + at.z * integers[2].w;
  int place = quotient(source, grids.w);
  int line = quotient(place, grids.z);
  float value = element_of0(line, place - line * grids.z, source - place * grids.w);
  return is_filled(wanted, at) ? numbers[0].x : value;
}
