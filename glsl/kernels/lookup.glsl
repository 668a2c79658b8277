// Element n of input 0 in row-major order, or `otherwise` if it has none. integers[0] holds that
// input's columns, its channels, its number of elements and its rows.
float lookup(float n, float otherwise) {
  int index = int(n);
  int source = index_edge(index, integers[0].z);
  int place = quotient(source, integers[0].y);
  int line = quotient(place, integers[0].x);
  float value = element_of0(line, place - line * integers[0].x, source - place * integers[0].y);
  return index == source ? value : otherwise;
}

// 0 outside.
float lookup_in_matrix(int row, int column) {
  ivec2 at = ivec2(index_edge(row, integers[0].w), index_edge(column, integers[0].x));
  float value = element_of0(at.x, at.y, 0);
  return at == ivec2(row, column) ? value : 0.0;
}
