# `make help` lists the targets; the files in mk/ define them.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

# What `deps` installs decides how the rest is built, so other goals then wait for a second make.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
include mk/deps.mk
else
include mk/build.mk
include $(filter-out mk/build.mk mk/deps.mk,$(sort $(wildcard mk/*.mk)))
endif

.PHONY: help
help: ## list these targets
	@grep -hE '^[a-z-]+:.*## ' Makefile mk/*.mk | sed -E 's/:.*## /\t/' | sort | expand -t 16
	@echo
	@echo 'Settings: CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX, DESTDIR and BUILD, as usual;'
	@echo 'CURSES=no builds without ncurses, WERROR=yes makes warnings errors,'
	@echo 'and V=1 shows the commands.'
