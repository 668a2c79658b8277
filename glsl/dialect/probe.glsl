// Fragment n tries the device's arithmetic at 2^-n. The uniforms keep the compiler from answering.
FRAGMENT_IN vec2 position;
DECLARE_TARGETS(vec4, 1)

void main() {
  float n = floor(position.x);
  float small = exp2(-n) * ones.x;
  bool is_rounded = abs(position.x - n - 0.5) < 0.25;
  bool is_added = is_rounded && (ones.y + small) * ones.z > ones.w;
  bool is_exact_power = fract(exp2(n)) == 0.0 && small * exp2(n) == 1.0;
  bool tells_integers_apart = neighbours.x != neighbours.y;
  targets[0] = vec4(float(is_added), float(is_exact_power), float(tells_integers_apart), ones.x + small);
}
