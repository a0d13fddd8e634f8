#pragma once

extern int *pointers[];
int identity(int value);
int sixth(int a, int b, int c, int d, int e, int f);
int round_trip(int value);
int host_identity(int value);
