#version 120

#define LOOP(n, count) for (int n = 0; n < (count); n++)
