// Each element is one element of the input, found by walking three axes over the input's elements
// in row-major order. Each of integers[0] to [2] is an axis: the first index, the step, the period
// at which it wraps or 0, and the elements between two indices.
int walk(int index, ivec4 axis) {
  int at = axis.x + axis.y * index;
  if (axis.z > 0) at = remainder(at, axis.z);
  return at * axis.w;
}

float element(int row, int column, int channel) {
  ivec4 lengths = integers[3]; // Of the last two axes; then the offset of the first element.
  ivec4 grids = integers[4];   // Columns and channels of the output, then of the input.
  int number = (row * grids.x + column) * grids.y + channel;
  int outer = quotient(number, lengths.y);
  int first = quotient(outer, lengths.x);
  int source = lengths.z + walk(first, integers[0]) + walk(outer - first * lengths.x, integers[1]) +
               walk(number - outer * lengths.y, integers[2]);
  int place = quotient(source, grids.w);
  int line = quotient(place, grids.z);
  return element_of0(line, place - line * grids.z, source - place * grids.w);
}
