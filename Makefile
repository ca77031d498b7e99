# Builds the library and the player. `make help` lists the targets, docs/building.md explains them.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules --no-print-directory

include mk/config.mk

# Sources are found by folder, so a new file needs no edit here.
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

sources_in = $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*/*.c,$(1)))

# These end the program when memory runs out, which the library must never do.
TOOL_BASE_SOURCES := $(addprefix src/base/,append.c seconds.c string_table.c)
BASE_SOURCES := $(filter-out $(TOOL_BASE_SOURCES),$(call sources_in,src/base))
SYSTEM_SOURCES := $(wildcard src/platform/*/system_*.c)
CORE_SOURCES := $(BASE_SOURCES) $(call sources_in,src/core)
LIBRARY_SOURCES := $(CORE_SOURCES) $(SYSTEM_SOURCES) $(call sources_in,lua_bindings src/host)
PLAYER_SOURCES := $(TOOL_BASE_SOURCES) \
    $(filter-out $(SYSTEM_SOURCES),$(call sources_in,src/platform src/devtools src/player))
PLAYER_MAIN := src/player/cli/main.c
BUILT_IN_FILES := $(sort $(wildcard lua_bindings/definitions/*.lua) src/player/font/fallback.ttf \
    $(shell find src/player/template -type f 2>/dev/null))

LIBRARY := $(BUILD)/libstance.a
PLAYER := $(BUILD)/stance
# The core alone and the player without its main, for the tests.
CORE_ARCHIVE := $(BUILD)/obj/core.a
PLAYER_ARCHIVE := $(BUILD)/obj/player.a

.PHONY: all run clean help FORCE

all: $(LIBRARY) $(PLAYER) ## build the player and libstance.a; installs nothing

run: ## install what is missing, build, and play scripts/ (or GAME=folder)
	@mk/packages.sh install library player
	@$(MAKE) $(PARALLEL) all
	$(PLAYER) run $(call quoted,$(GAME))

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' \
	    $(filter Makefile %.mk,$(MAKEFILE_LIST))
	@echo
	@echo "Settings: CC, CFLAGS, LDFLAGS, BUILD=folder, SANITIZE=address|thread, WERROR=1, V=1."

# ---- Compiling

$(BUILD)/obj/src/base/%.o: LAYER_FLAGS = $(BASE_FLAGS)
$(BUILD)/obj/src/platform/%.o: LAYER_FLAGS = $(PLATFORM_FLAGS)
$(BUILD)/obj/src/core/%.o: LAYER_FLAGS = $(CORE_FLAGS)
$(BUILD)/obj/lua_bindings/%.o: LAYER_FLAGS = $(BINDINGS_FLAGS)
$(BUILD)/obj/src/host/%.o: LAYER_FLAGS = $(HOST_FLAGS)
$(BUILD)/obj/src/devtools/%.o: LAYER_FLAGS = $(DEVTOOLS_FLAGS)
$(BUILD)/obj/src/player/%.o: LAYER_FLAGS = $(PLAYER_FLAGS)

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/flags
	@mkdir -p $(@D)
	$(call say,CC,$<)$(COMPILE) $(LAYER_FLAGS) -MMD -MP -c $< -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# These files change only when their text does, so that what depends on one is built again after a
# change of flags or the removal of a source.
remember = mkdir -p $(@D) && echo $(call quoted,$(1)) | cmp -s - $@ || echo $(call quoted,$(1)) >$@

$(BUILD)/obj/flags: FORCE
	@$(call remember,$(COMPILE) $(EXPORT_FLAGS) $(POSIX_FLAGS) $(LINK))

$(BUILD)/obj/sources: FORCE
	@$(call remember,$(LIBRARY_SOURCES) $(PLAYER_SOURCES) $(BUILT_IN_FILES))

$(BUILD)/obj/built_in.c: mk/built_in.sh $(BUILT_IN_FILES) $(BUILD)/obj/sources
	$(call say,GEN,$@)mk/built_in.sh $(BUILT_IN_FILES) >$@

$(BUILD)/obj/built_in.o: $(BUILD)/obj/built_in.c src/player/assets/built_in.h $(BUILD)/obj/flags
	$(call say,CC,$<)$(COMPILE) -Isrc/player -c $< -o $@

# ---- Linking

$(CORE_ARCHIVE): $(call objects_of,$(CORE_SOURCES))
$(LIBRARY): $(call objects_of,$(LIBRARY_SOURCES))
$(PLAYER_ARCHIVE): $(call objects_of,$(filter-out $(PLAYER_MAIN),$(PLAYER_SOURCES))) \
    $(BUILD)/obj/built_in.o

# Appending, unlike replacing, keeps two objects of one name from different folders.
$(CORE_ARCHIVE) $(LIBRARY) $(PLAYER_ARCHIVE): $(BUILD)/obj/sources
	@rm -f $@
	$(call say,AR,$@)$(AR) qcs $@ $(filter %.o,$^)

define link_program
@mkdir -p $(@D)
$(call say,LINK,$@)$(LINK) $^ $(1) -o $@
endef

$(PLAYER): $(call objects_of,$(PLAYER_MAIN)) $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,$(PLAYER_LIBS))

include $(filter-out mk/config.mk,$(sort $(wildcard mk/*.mk)))

ifdef PLAYER_SYSTEM
include mk/players/system.mk
endif
