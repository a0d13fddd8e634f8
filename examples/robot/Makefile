# make demo    plays demo.txt on the emulated board
# make run     gives you the robot's command line; try `help`
# make test    runs tests.cpp
# Add DEVICE=versatilepb to any of them for the ARM7.
DEVICE = lm3s6965evb

IMAGES = robot tests
logic = control.cpp navigator.cpp robot.cpp commands.cpp
robot_SOURCES = main.cpp uart.cpp board/$(DEVICE).cpp $(logic)
tests_SOURCES = tests.cpp $(logic)

KEEL_OPTIONS = --printf=int
CXXFLAGS = -std=c++17 -Wall -Wextra
RUN_OPTIONS = --reset-on-panic --timeout=0

include $(shell keel-config --makefile)

.PHONY: demo test
demo: $(BUILD)/robot.elf
	$(KEEL_RUN) $< --reset-on-panic <demo.txt

test: $(BUILD)/tests.elf
	$(KEEL_RUN) $<
