/* Written by generate.py. Change that, and run `make math-constants`. */
#pragma once

#include <stdint.h>

/* pi / 2: Q31, and the next 16 bits. */
#define HALF_PI      0xc90fdaa2u
#define HALF_PI_TAIL 0x00002169u

/* 2 / pi, Q16. */
#define TWO_OVER_PI 0x0000a2fau

/* 1 - sin(x) / x = z (1 - z (2 - z 3)) for x up to 0.79, to 2^-28.0. Q32. */
#define SIN_1 0x2aaaa8a1u
#define SIN_2 0x02220e4cu
#define SIN_3 0x000cc9d4u

/* 1 - cos(x) = z (1 - z (2 - z (3 - z 4))) for x up to 0.79, to 2^-34.0. Q32. */
#define COS_1 0x7ffffff4u
#define COS_2 0x0aaaa9eau
#define COS_3 0x005b020au
#define COS_4 0x00019920u

/* 1 - atan(x) / x = z (1 - z 2) for x up to 0.065, to 2^-31.2. Q32. */
#define ATAN_1 0x55554300u
#define ATAN_2 0x32fc55fcu

/* asin(x) / x - 1 = z (1 + z (2 + z (3 + z (4 + z 5)))) for x up to 0.5, to 2^-27.6. Q32. */
#define ASIN_1 0x2aaab94eu
#define ASIN_2 0x133014efu
#define ASIN_3 0x0ba462a1u
#define ASIN_4 0x062e8c29u
#define ASIN_5 0x0aced123u

/* ln(2) / 32: Q32, and the next 16 bits. */
#define EXP_STEP      0x058b90bfu
#define EXP_STEP_TAIL 0x0000be8eu

/* 32 / ln(2), Q10. */
#define EXP_STEPS 0x0000b8aau

/* ln(2), Q32. */
#define LN_2 0xb17217f8u

/* ln(2) as the sum of a Q24 and a Q47 number. */
#define LN_2_HEAD 0x00b17218u
#define LN_2_TAIL (-268056)

/* 1 / ln(2) and 1 / ln(10), Q31. */
#define LOG2_E  0xb8aa3b29u
#define LOG10_E 0x3796f62au

/* pi / 2, as a sum of floats. */
#define HALF_PI_F1 0x1.921fb6p+0f
#define HALF_PI_F2 (-0x1.777a5cp-25f)
#define HALF_PI_F3 (-0x1.ee59dap-50f)

/* pi / 4, as a sum of floats. */
#define EIGHTH_TURN_F1 0x1.921fbp-1f
#define EIGHTH_TURN_F2 0x1.5110b4p-23f

/* ln(2), as a sum of floats. */
#define LN_2_F1 0x1.62e4p-1f
#define LN_2_F2 0x1.7f7d1cp-20f

/* 1 / ln(2), as a sum of floats. */
#define LOG2_E_F1 0x1.715476p+0f
#define LOG2_E_F2 0x1.4ae0cp-26f

/* 1 / ln(10), as a sum of floats. */
#define LOG10_E_F1 0x1.bcb7b2p-2f
#define LOG10_E_F2 (-0x1.5b235ep-27f)

/* sin(x) = x + x z P(z) up to 0.79, to 2^-28.0. The highest power comes first. */
#define SIN_SERIES -0x1.993a7p-13f, 0x1.110726p-7f, -0x1.555546p-3f

/* cos(x) = 1 - z / 2 + z^2 P(z) up to 0.79, to 2^-33.2. The highest power comes first. */
#define COS_SERIES 0x1.99f02ap-16f, -0x1.6c0c4ep-10f, 0x1.55554ap-5f

/* The float nearest to 1/3. */
#define THIRD 0x1.555556p-2f

/* x / tan(x) = 1 - THIRD z + z^2 P(z) up to 0.79, to 2^-32.6. The highest power comes first. */
#define COT_SERIES -0x1.ba5472p-16f, -0x1.b3a9p-13f, -0x1.15942cp-9f, -0x1.6c15e6p-6f

/* atan(x) = x + x z P(z) up to 1/2, to 2^-27.5. The highest power comes first. */
#define ATAN_SERIES                                                                                \
    -0x1.a52faep-5f, 0x1.a05feap-4f, -0x1.2253cep-3f, 0x1.997bd2p-3f, -0x1.555514p-2f

/* asin(x) = x + x z P(z) up to 1/2, to 2^-27.6. The highest power comes first. */
#define ASIN_SERIES 0x1.59da24p-5f, 0x1.8ba30ap-6f, 0x1.748c54p-5f, 0x1.33014ep-4f, 0x1.5555cap-3f

/* e^x = 1 + x + z P(x) within 0.347 of 0, to 2^-28.3. The highest power comes first. */
#define EXP_SERIES 0x1.6a435ap-10f, 0x1.123a1ep-7f, 0x1.5558d2p-5f, 0x1.555492p-3f, 0x1.fffffcp-2f

/* 2^x = 1 + x ln(2) + z P(x) within 1/2 of 0, to 2^-28.3. The highest power comes first. */
#define EXP2_SERIES 0x1.416b6ap-13f, 0x1.5f034cp-10f, 0x1.3b2decp-7f, 0x1.c6af8ap-5f, 0x1.ebfbdcp-3f

/* The leading zeros of each 4-bit number. */
extern const uint8_t __keel_math_leading_zeros[16];

/* 1 / x - 1 in Q8, for x from 1/2 to 1 in steps of 1/256. */
extern const uint8_t __keel_math_reciprocals[128];

/* 1 / sqrt(x) - 1 in Q8, for x from 1/4 to 1 in steps of 1/128. */
extern const uint8_t __keel_math_reciprocal_roots[96];

/* 2 / pi in Q224, the high word first. */
extern const uint32_t __keel_math_two_over_pi[8];

/* atan(i / 16) in Q32. */
extern const uint32_t __keel_math_arctangents[16];

/* 2^(i / 32) in Q31. */
extern const uint32_t __keel_math_powers_of_two[32];

/* The low 9 bits are c, near 1 / (1 + i / 32), in Q8. The others are -ln(c) in Q47. */
extern const uint64_t __keel_math_logarithms[33];

/* c, near 1 / (1 + i / 32), and -ln(c) as a Q16 number and the rest. */
extern const float __keel_math_float_logarithms[33][3];
