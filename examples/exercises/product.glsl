// Element (i, j) of the matrix product of a and b. They need not be square: a has a_shape[1]
// columns, and b as many rows. LOOP(n, count) { ... } counts n from 0.
return a(i, 0) * b(0, j); // The first term. Add the others.
