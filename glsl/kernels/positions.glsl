// The row-major index of each element. integers[0] holds the columns, the channels, and the columns in
// a cell.
vec4 pixel(int row, int cell) {
  return float((row * integers[0].x + cell * integers[0].z) * integers[0].y) + vec4(0.0, 1.0, 2.0, 3.0);
}
