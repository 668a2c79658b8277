float total = 0.0;
LOOP(n, a_shape[1]) total += a(i, n) * b(n, j);
return total;
