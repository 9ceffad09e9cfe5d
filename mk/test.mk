# Each tests/unit/NAME_test.c is a cmocka program; tests/cli/test_NAME.py drive the command.

UNIT_NAMES := $(patsubst tests/unit/%_test.c,%,$(wildcard tests/unit/*_test.c))
UNIT_RUNS := $(addprefix unit-,$(UNIT_NAMES))
TEST_LIBS := -lcmocka -lgif

.PHONY: test unit cli $(UNIT_RUNS)

$(BUILD)/obj/support.a: $(call objects_of,$(wildcard tests/support/*.c))

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%_test.o $(BUILD)/obj/support.a $(BUILD)/obj/command.a \
		$(BUILD)/obj/library.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TEST_LIBS) $(COMMAND_LIBS) $(LIBRARY_LIBS) $(LDLIBS) -o $@

test: unit cli ## run the tests; unit-NAME or cli-NAME runs one file of them

unit: $(UNIT_RUNS)

$(UNIT_RUNS): unit-%: $(BUILD)/tests/%
	$<

cli: $(BUILD)/life
	LIFE=$(abspath $<) python3 -B -m unittest discover -s tests/cli

cli-%: $(BUILD)/life
	LIFE=$(abspath $<) python3 -B -m unittest discover -s tests/cli -p test_$*.py
