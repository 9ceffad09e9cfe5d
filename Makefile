# `make help` lists the targets.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Flags that the code needs; CPPFLAGS, CFLAGS and LDFLAGS stay the user's.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
LIFE_CPPFLAGS := -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 -Iinclude
LIFE_CFLAGS := -std=c11 -pthread -fPIC -fvisibility=hidden $(WARNINGS)
LIBRARY_LIBS := -lspng -lcgif -ljansson -lz -lm -pthread
COMMAND_LIBS := -lyaml

# The viewer's full screen is built where ncursesw is; CURSES=no leaves it out.
CURSES ?= $(shell $(PKG_CONFIG) --exists ncursesw 2>/dev/null && echo yes)

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*/*.c,$(1))))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIBRARY_SOURCES := $(call sources_in,src src/*)
COMMAND_SOURCES := $(call sources_in,cmd/life config)
ifeq ($(CURSES),yes)
LIFE_CPPFLAGS += -DLIFE_HAVE_CURSES
COMMAND_LIBS += $(shell $(PKG_CONFIG) --libs ncursesw)
else
COMMAND_SOURCES := $(filter-out %/curses.c,$(COMMAND_SOURCES))
endif
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
COMMAND_OBJECTS := $(call objects_of,$(COMMAND_SOURCES))

.PHONY: all clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/life ## build the command

# The command sees only the library's public headers.
$(BUILD)/obj/src/%.o: INCLUDES := -Isrc
$(BUILD)/obj/cmd/%.o $(BUILD)/obj/config/%.o: INCLUDES := -I.
$(BUILD)/obj/tests/%.o $(BUILD)/obj/bench/%.o: INCLUDES := -Isrc -I.

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LIFE_CPPFLAGS) $(INCLUDES) $(CPPFLAGS) $(LIFE_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Archives with every symbol, for the command and the tests.
$(BUILD)/obj/library.a: $(LIBRARY_OBJECTS)
$(BUILD)/obj/command.a: $(filter-out %/main.o,$(COMMAND_OBJECTS))
$(BUILD)/obj/%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/life: $(BUILD)/obj/cmd/life/main.o $(BUILD)/obj/command.a $(BUILD)/obj/library.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMMAND_LIBS) $(LIBRARY_LIBS) $(LDLIBS) -o $@

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list these targets
	@grep -hE '^[a-z-]+:.*## ' Makefile mk/*.mk | sed -E 's/:.*## /\t/' | sort | expand -t 18

include $(wildcard mk/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
