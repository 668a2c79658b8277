// The body of a kernel: the difference between neighbours in the vector u.
return u(i + 1) - u(i);
