BUILD ?= build

.PHONY: demo
demo:
	cmake -S . -B "$(BUILD)" --toolchain "$$(keel-config --cmake-toolchain)"
	+cmake --build "$(BUILD)"
	ctest --test-dir "$(BUILD)" --output-on-failure --no-tests=error
	@echo "The JUnit files are in $(BUILD)/junit"
