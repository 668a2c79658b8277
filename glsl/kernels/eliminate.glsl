// One step of LU decomposition in place. integers[0] holds the step k and the pivot's row p, and
// numbers[0].x the pivot. Rows k and p swap; below k, column k becomes L's, and the rest is reduced.
// The inputs are all the same matrix: at this cell, in row p, in row k, in column k, and at (k, k).
vec4 pixel(int row, int cell) {
  int k = integers[0].x;
  int p = integers[0].y;
  vec4 pivot_row = cell_of1(p, cell);
  vec4 own = row == p ? cell_of2(k, cell) : cell_of0(row, cell);
  float factor = (row == p ? element_of4(k, k, 0) : element_of3(row, k, 0)) / numbers[0].x;
  vec4 after = float(4 * cell - k) + vec4(0.0, 1.0, 2.0, 3.0);
  vec4 reduced = choose(greaterThan(after, vec4(0.0)), own - factor * pivot_row,
                        choose(equal(after, vec4(0.0)), vec4(factor), own));
  return row == k ? pivot_row : (row > k ? reduced : own);
}
