# Every one of the 2^32 floats through each one-argument function, on the host, in each of the forms
# that give different results. It takes about twenty minutes of CPU time. How leading zeros are
# counted changes no result, so every form takes the host's quick way.
math_sweeps := $(addprefix test-math-,long short fpu)
.PHONY: test-math $(math_sweeps) math-constants
test-math: $(math_sweeps)
$(math_sweeps): test-math-%:
	@mkdir -p build/math
	@tests/math/support/host/build $* build/math/$* tests/math/support/host/judge.c \
	    -O3 -flto -fno-trapping-math -UHAS_LEADING_ZEROS -DHAS_LEADING_ZEROS=1
	build/math/$* sample 10000000 7
	build/math/$* sweep 1

math-constants:
	@libc/math/generate.py libc/math
	@clang-format -i libc/math/constants.h libc/math/tables.c
