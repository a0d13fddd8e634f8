# Writes a program of `count` files and main.c. Each has a table, a variable and three functions, one of
# which calls into the next file.
BEGIN {
    for (i = 0; i < count; i++) {
        file = "f" i ".c"
        printf "int step%d(int); static const int table[] = {%d, 2, 3, 4}; int state%d;\n", i + 1, i, i >file
        printf "int unused%d(int n) { return n * state%d; }\n", i, i >file
        printf "int mix%d(int n) { for (int k = 0; k < n; k++) state%d += table[k & 3] ^ n; return state%d; }\n", i, i, i >file
        printf "int step%d(int n) { return mix%d(n) + step%d(n + 1); }\n", i, i, i + 1 >file
        close(file)
    }
    printf "int step%d(int n) { return n; } int step0(int), printf(const char *, ...);\n", count >"main.c"
    print "int main(int n, char **v) { return printf(\"%d\", step0(n)); }" >"main.c"
}
