// Where there is an MPU, a store through a null pointer stops the program.
// boards: lm3s6965evb netduinoplus2 mps2-an386 mps2-an500 mps2-an505 mps3-an547
// small: none
// expect: panic null pointer
struct pose {
    int x, y;
} *volatile pose;

int main(void)
{
    pose->y = 5;
    return 1;
}
