vec3 here = vec3(x(i, 0), x(i, 1), x(i, 2));
float acceleration = 0.0;
LOOP(n, m_shape[0]) {
  vec3 d = vec3(x(n, 0), x(n, 1), x(n, 2)) - here;
  float squared = dot(d, d) + softening * softening;
  acceleration += m(n) * (x(n, j) - x(i, j)) / (squared * sqrt(squared));
}
float velocity = v(i, j) + dt * acceleration;
return x(i, j) + dt * velocity, velocity;
