// The body of a kernel: one generation of the Game of Life in `cells`.
float around = -cells(i, j);
LOOP(y, 3) LOOP(x, 3) around += cells(i + y - 1, j + x - 1);
return around == 3.0 || (around == 2.0 && cells(i, j) > 0.5);
