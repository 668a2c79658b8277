// What the steps of a bitonic network keep. NaN comes last, and of two equal numbers each stays.

// One bit of a cell's position, given the reciprocal of that bit's stride in cells and rows.
float bit_of(vec2 at, vec2 reciprocal) { return is_odd(vec4(floor(dot(at, reciprocal)))).x; }

// Lane by lane, the smaller where `smaller` is 1 and else the larger.
vec4 kept_number(vec4 own, vec4 other, vec4 smaller) {
  bvec4 is_low = bvec4(smaller);
  vec4 low = choose(is_low, own, other);
  vec4 high = choose(is_low, other, own);
  return choose(is_nan(low), other, choose(lessThan(high, low), other, own));
}

// The same for a cell that is one record: a key, then an index that breaks ties.
vec4 kept_record(vec4 own, vec4 other, vec4 smaller) {
  bvec4 nan = is_nan(vec4(own.x, other.x, own.x, other.x));
  bool is_tie = own.x == other.x || (nan.x && nan.y);
  bool is_before = is_tie ? own.y < other.y : (own.x < other.x || nan.y);
  return is_before == (smaller.x > 0.5) ? own : other;
}

// Sorts the four lanes of a cell.
vec4 sorted_cell(vec4 cell, float descending) {
  cell = kept_number(cell, cell.yxwz, abs(vec4(1.0, 0.0, 1.0, 0.0) - descending));
  cell = kept_number(cell, cell.zwxy, abs(vec4(1.0, 1.0, 0.0, 0.0) - descending));
  return kept_number(cell, cell.xzyw, abs(vec4(1.0, 1.0, 0.0, 0.0) - descending));
}
