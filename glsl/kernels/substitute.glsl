// One step of solving a triangular system in place. integers[0] holds the step k, and 1 for a lower
// triangle, whose diagonal is 1, or -1 for an upper one. The inputs are the right-hand sides at this
// cell and in row k, and the triangle in column k and at (k, k).
vec4 pixel(int row, int cell) {
  int k = integers[0].x;
  vec4 solved = cell_of1(k, cell) / (integers[0].y > 0 ? 1.0 : element_of3(k, k, 0));
  vec4 own = cell_of0(row, cell);
  return row == k ? solved : ((row - k) * integers[0].y > 0 ? own - element_of2(row, k, 0) * solved : own);
}
