# stance-debug: the live tools as a library for C games. It uses only what libstance exports, so it
# links with the static or the shared one, and has its own copy of the base and the platform.

# CMakeLists.txt reads this line too.
DEBUG_FOLDERS := ui error_view inspector profile panes timeline debugger remote embed
DEBUG_SOURCES := $(call sources_in,src/base $(DEBUG_FOLDERS:%=src/devtools/%)) $(SYSTEM_SOURCES) \
    $(wildcard src/platform/*/channel_*.c)
DEBUG_LIBRARY := $(BUILD)/libstance-debug.a
OBJCOPY ?= objcopy

all library: $(DEBUG_LIBRARY)

# The objects become one, in which only stance_debug_* is global. So no name of the tools can clash
# with a game's own.
$(BUILD)/obj/stance_debug.o: $(call objects_of,$(DEBUG_SOURCES)) $(BUILD)/obj/sources
	$(call say,LINK,$@)$(CC) -r -nostdlib $(filter %.o,$^) -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='stance_debug_*' $@

$(DEBUG_LIBRARY): $(BUILD)/obj/stance_debug.o
	@rm -f $@
	$(call say,AR,$@)$(AR) qcs $@ $<
