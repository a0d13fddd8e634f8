# Every one of the 2^32 floats through each one-argument function, on the host, in each of the forms
# that give different results. It takes about half an hour of CPU time.
math_sweeps := $(addprefix test-math-,long short fpu)
.PHONY: test-math $(math_sweeps) math-constants
test-math: $(math_sweeps)
$(math_sweeps): test-math-%:
	@mkdir -p build/math
	@tests/math/support/host/build $* build/math/$* tests/math/support/host/judge.c -O3 -flto -fno-trapping-math
	@set -e; for run in 'sample 20000000 1' 'sweep 1'; do \
	    build/math/$* $$run >build/math/$*.txt || { cat build/math/$*.txt; exit 1; }; \
	    sed "s/^/$* /" build/math/$*.txt; done

math-constants:
	@libc/math/generate.py libc/math
	@clang-format -i libc/math/constants.h libc/math/tables.c
