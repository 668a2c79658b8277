// A counter-based generator after Philox, on four digits of 12 bits: the product of two is exact in
// float32, so it needs no integers and gives the same bits everywhere. The counter is the element's
// row and column. numbers[0] to [5] hold the keys of the rounds, and `shaped` makes the distribution.
vec4 digit(vec4 x) { return x - 4096.0 * floor(x / 4096.0); }

void scramble(inout vec4 a, inout vec4 b, inout vec4 c, inout vec4 d, vec2 key) {
  vec4 first = a * 3365.0;
  vec4 second = c * 2531.0;
  a = digit(floor(second / 4096.0) + b + key.x);
  c = digit(floor(first / 4096.0) + d + key.y);
  b = digit(second);
  d = digit(first);
}

vec4 pixel(int row, int cell) {
  // A vector counts as folded at 1024, however it is stored: integers[0].x rows make one such row.
  int line = quotient(row, integers[0].x);
  int column = 4 * cell + (row - line * integers[0].x) * integers[0].y;
  int high_column = column / 4096;
  int high_line = line / 4096;
  vec4 a = float(column - 4096 * high_column) + vec4(0.0, 1.0, 2.0, 3.0);
  vec4 b = vec4(float(high_column - high_column / 4096 * 4096 + high_line / 4096 * 32));
  vec4 c = vec4(float(line - 4096 * high_line));
  vec4 d = vec4(float(high_line - high_line / 4096 * 4096 + high_column / 4096 * 32));
  for (int n = 0; n < 6; n++) {
    scramble(a, b, c, d, numbers[n].xy);
    scramble(a, b, c, d, numbers[n].zw);
  }
  return shaped((a * 4096.0 + b) / 16777216.0, (c * 4096.0 + d) / 16777216.0);
}
