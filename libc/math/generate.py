#!/usr/bin/env python3
"""Writes constants.h and tables.c into the folder that it is given. `make math-constants` runs it.

A number in Qn is stored as the nearest integer to its value times 2^n. In a series, z is x^2.
"""
import re
import sys
from pathlib import Path
from typing import Callable, Iterable

from mpmath import asin, atan, cos, exp, floor, log, lu_solve, matrix, mp, mpf, nint, pi, polyval, sin, sqrt, tan

mp.prec = 320
Curve = Callable[[mpf], mpf]
NOTICE = "/* Written by generate.py. Change that, and run `make math-constants`. */\n"
header = [NOTICE + "#pragma once\n\n#include <stdint.h>"]
source = [NOTICE + '#include "libc/math/constants.h"']


def fixed(value: mpf, bits: int) -> int:
    return int(nint(value * 2**bits))


def minimax(curve: Curve, weight: Curve, start: mpf, end: mpf, terms: int) -> tuple[list[mpf], float]:
    """Fits a polynomial to the curve by Remez's exchange, on a grid.

    Returns the coefficients, the lowest first, and log2 of the largest weighted error."""
    grid = [start + (end - start) * (i + mpf(0.99)) / 1000 for i in range(1000)]
    values, weights = [curve(z) for z in grid], [abs(weight(z)) for z in grid]
    points = [int(999 * sin(pi / 2 * (i + 1) / (terms + 1)) ** 2) for i in range(terms + 1)]
    for _ in range(8):
        rows = [[grid[at] ** n for n in range(terms)] + [(-1) ** i / weights[at]] for i, at in enumerate(points)]
        *fit, _ = lu_solve(matrix(rows), matrix([values[at] for at in points]))
        errors = [(polyval(fit[::-1], z) - value) * w for z, value, w in zip(grid, values, weights)]
        points = [0]
        for at, error in enumerate(errors):
            if error * errors[points[-1]] < 0:
                points.append(at)
            elif abs(error) > abs(errors[points[-1]]):
                points[-1] = at
    return fit, float(log(max(map(abs, errors)), 2))


def literal(value: int | float) -> str:
    if isinstance(value, int):
        return f"0x{value:08x}u" if value >= 0 else f"({value})"
    text = re.sub("0*p", "p", value.hex()) + "f"
    return text if value >= 0 else f"({text})"


def define(comment: str, **values: int | float) -> None:
    header.append("\n".join([f"/* {comment} */", *(f"#define {name} {literal(v)}" for name, v in values.items())]))


def single(value: mpf, bits: int = 24) -> float:
    with mp.workprec(bits):
        return float(+value)


def initialiser(values: list[mpf]) -> str:
    return ", ".join(literal(single(value)).strip("()") for value in values)


def floats(name: str, comment: str, value: mpf, *widths: int) -> None:
    """Defines floats of so many bits each, whose sum is the value."""
    parts = {}
    for n, bits in enumerate(widths):
        parts[f"{name}_F{n + 1}"] = part = single(value, bits)
        value -= part
    define(f"{comment}, as a sum of floats.", **parts)


def float_series(name: str, form: str, fit: list[mpf], error: float) -> None:
    header.append(f"/* {form}, to 2^{error:.1f}. The highest power comes first. */\n"
                  f"#define {name}_SERIES {initialiser(fit[::-1])}")


def even_fit(curve: Curve, power: int, end: float, terms: int) -> tuple[list[mpf], float]:
    """Fits z^power P(z), where z is x^2, to a curve of x."""
    return minimax(lambda z: curve(sqrt(z)) / z**power, lambda z: z**power, mpf(0), mpf(end) ** 2, terms)


def series(name: str, form: str, curve: Curve, end: float, terms: int) -> None:
    fit, error = even_fit(curve, 1, end, terms)
    define(f"{form} for x up to {end}, to 2^{error:.1f}. Q32.",
           **{f"{name}_{n + 1}": fixed(abs(c), 32) for n, c in enumerate(fit)})


def array(comment: str, declared: str, items: list[str]) -> None:
    header.append(f"/* {comment} */\nextern {declared};")
    source.append(f"{declared} = {{\n{', '.join(items)},\n}};")


def table(comment: str, name: str, bits: int, values: Iterable[int]) -> None:
    words = [f"0x{value:0{bits // 4}x}" for value in values]
    assert all(len(word) == bits // 4 + 2 for word in words)
    array(comment, f"const uint{bits}_t __keel_math_{name}[{len(words)}]", words)


def split(name: str, comment: str, value: mpf, bits: int) -> None:
    """For products with a small integer, which need more than a word of the value."""
    whole = fixed(value, bits + 16)
    define(f"{comment}: Q{bits}, and the next 16 bits.", **{name: whole >> 16, f"{name}_TAIL": whole & 0xFFFF})


def logarithm_entry(step: int) -> int:
    factor = fixed(1 / (1 + mpf(step) / 32), 8)
    return fixed(log(mpf(256) / factor), 47) << 9 | factor


def float_logarithm_entry(step: int) -> str:
    factor = mpf(fixed(1 / (1 + mpf(step) / 32), 6)) / 64
    high = mpf(fixed(-log(factor), 16)) / 2**16
    return initialiser([factor, high, -log(factor) - high])


split("HALF_PI", "pi / 2", pi / 2, 31)
define("2 / pi, Q16.", TWO_OVER_PI=fixed(2 / pi, 16))
series("SIN", "1 - sin(x) / x = z (1 - z (2 - z 3))", lambda x: 1 - sin(x) / x, 0.79, 3)
series("COS", "1 - cos(x) = z (1 - z (2 - z (3 - z 4)))", lambda x: 1 - cos(x), 0.79, 4)
series("ATAN", "1 - atan(x) / x = z (1 - z 2)", lambda x: 1 - atan(x) / x, 0.065, 2)
series("ASIN", "asin(x) / x - 1 = z (1 + z (2 + z (3 + z (4 + z 5))))", lambda x: asin(x) / x - 1, 0.5, 5)
split("EXP_STEP", "ln(2) / 32", log(2) / 32, 32)
define("32 / ln(2), Q10.", EXP_STEPS=fixed(32 / log(2), 10))
define("ln(2), Q32.", LN_2=fixed(log(2), 32))
define("ln(2) as the sum of a Q24 and a Q47 number.",
       LN_2_HEAD=fixed(log(2), 24), LN_2_TAIL=fixed(log(2), 47) - (fixed(log(2), 24) << 23))
define("1 / ln(2) and 1 / ln(10), Q31.", LOG2_E=fixed(1 / log(2), 31), LOG10_E=fixed(1 / log(10), 31))

floats("HALF_PI", "pi / 2", pi / 2, 24, 24, 24)
floats("EIGHTH_TURN", "pi / 4", pi / 4, 21, 24)
floats("LN_2", "ln(2)", log(2), 16, 24)
floats("LOG2_E", "1 / ln(2)", 1 / log(2), 24, 24)
floats("LOG10_E", "1 / ln(10)", 1 / log(10), 24, 24)
float_series("SIN", "sin(x) = x + x z P(z) up to 0.79", *even_fit(lambda x: sin(x) / x - 1, 1, 0.79, 3))
float_series("COS", "cos(x) = 1 - z / 2 + z^2 P(z) up to 0.79",
             *even_fit(lambda x: cos(x) - 1 + x * x / 2, 2, 0.79, 3))
define("The float nearest to 1/3.", THIRD=single(mpf(1) / 3))
float_series("COT", "x / tan(x) = 1 - THIRD z + z^2 P(z) up to 0.79",
             *even_fit(lambda x: x / tan(x) - 1 + x * x * single(mpf(1) / 3), 2, 0.79, 4))
float_series("ATAN", "atan(x) = x + x z P(z) up to 1/2", *even_fit(lambda x: atan(x) / x - 1, 1, 0.5, 5))
float_series("ASIN", "asin(x) = x + x z P(z) up to 1/2", *even_fit(lambda x: asin(x) / x - 1, 1, 0.5, 5))
float_series("EXP", "e^x = 1 + x + z P(x) within 0.347 of 0",
             *minimax(lambda x: (exp(x) - 1 - x) / x**2, lambda x: x**2 / exp(x), mpf(-0.347), mpf(0.347), 5))
float_series("EXP2", "2^x = 1 + x ln(2) + z P(x) within 1/2 of 0",
             *minimax(lambda x: (2**x - 1 - x * log(2)) / x**2, lambda x: x**2 / 2**x, mpf(-0.5), mpf(0.5), 5))

table("The leading zeros of each 4-bit number.", "leading_zeros", 8, (4 - i.bit_length() for i in range(16)))
table("1 / x - 1 in Q8, for x from 1/2 to 1 in steps of 1/256.", "reciprocals", 8,
      (fixed(256 / (i + mpf(0.5)) - 1, 8) for i in range(128, 256)))
table("1 / sqrt(x) - 1 in Q8, for x from 1/4 to 1 in steps of 1/128.", "reciprocal_roots", 8,
      (fixed(1 / sqrt((i + mpf(0.5)) / 128) - 1, 8) for i in range(32, 128)))
table("2 / pi in Q224, the high word first.", "two_over_pi", 32,
      (int(floor(2 / pi * 2 ** (32 * i))) & 0xFFFFFFFF for i in range(8)))
table("atan(i / 16) in Q32.", "arctangents", 32, (fixed(atan(mpf(i) / 16), 32) for i in range(16)))
table("2^(i / 32) in Q31.", "powers_of_two", 32, (fixed(2 ** (mpf(i) / 32), 31) for i in range(32)))
table("The low 9 bits are c, near 1 / (1 + i / 32), in Q8. The others are -ln(c) in Q47.", "logarithms", 64,
      map(logarithm_entry, range(33)))
array("c, near 1 / (1 + i / 32), and -ln(c) as a Q16 number and the rest.",
      "const float __keel_math_float_logarithms[33][3]", ["{%s}" % float_logarithm_entry(i) for i in range(33)])

for file, parts in ("constants.h", header), ("tables.c", source):
    Path(sys.argv[1], file).write_text("\n\n".join(parts) + "\n")
