# What only the Windows build has: the libraries for C games, and the tests under Wine.

# ---- The DLL, which has Lua and the maths inside

DLL := $(BUILD)/stance.dll

own-libraries: $(DLL) $(LIBRARY) $(DEBUG_LIBRARY)

# It exports what the headers declare, and Lua, which stance_lua.h hands to the game.
$(BUILD)/stance.def: src/include/stance.h src/include/stance_lua.h $(LIBRARY)
	@{ echo 'LIBRARY stance.dll'; echo EXPORTS; \
	    x86_64-w64-mingw32-nm $(LIBRARY) $(LIBRARIES)/liblua.a | sed -n 's/.* T //p' | sort | \
	    grep -Fx "$$(grep -ohE '\b(stance|luaL?|luaopen)_\w+' $(filter %.h,$^) \
	    $(LIBRARIES)/include/l*.h)"; } >$@

$(DLL): $(BUILD)/stance.def $(LIBRARY)
	$(call link_program,$(LUA_LIBS) -shared -s -Xlinker --out-implib=$(BUILD)/libstance.dll.a)

# ---- Tests

# These are about POSIX's signals, and about programs other than the player.
NOT_FOR_WINDOWS := tests/api/signal_test.c tests/scripts/signals_spec.lua \
    tests/scripts/c_samples_spec.lua
WINDOWS_TESTS ?= $(filter-out $(NOT_FOR_WINDOWS),$(SCRIPT_SPECS) $(SUITE_SOURCES)) \
    $(wildcard tests/windows/*_test.c)
WINDOWS_SUITES := $(patsubst %.c,$(BUILD)/%.exe,$(filter %.c,$(WINDOWS_TESTS)))

$(BUILD)/obj/tests/%.o: private COMPILE += $(WINDOWS_TEST_FLAGS)
$(BUILD)/obj/tests/windows/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS)

.SECONDEXPANSION:
$(WINDOWS_SUITES): $(BUILD)/tests/%.exe: $(BUILD)/obj/tests/%.o $$(call helpers_in,$$(*D)) \
    $(call helpers_in,windows) $(BUILD)/obj/resources.o $(OWN_ARCHIVES)
	$(call link_program,$(CMOCKA_LIBS) $(PLAYER_LIBS) -pthread)

RUN_ON_WINDOWS = $(RUN_WITH_WINE) env STANCE=$(call absolute,mk/players/stance_in_wine.sh) \
    STANCE_EXE=$(call absolute,$(OWN)/stance.exe) STANCE_BUILD=$(call absolute,$(BUILD)) \
    LUA=$(LUA) mk/run_tests.sh

own-tests: $(WINDOWS_TESTS:%.c=$(BUILD)/%.exe)
	@$(RUN_ON_WINDOWS) $^
