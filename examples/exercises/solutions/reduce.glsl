int partner = 2 * i + 1 < x_shape[0] ? 2 * i + 1 : 2 * i;
return max(x(2 * i), x(partner));
