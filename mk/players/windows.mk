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

# That one is about POSIX's timer signals.
WINDOWS_SUITES := $(patsubst %.c,$(BUILD)/%.exe, \
    $(filter-out tests/api/signal_test.c,$(SUITE_SOURCES)) $(wildcard tests/windows/*_test.c))

$(BUILD)/obj/tests/%.o: private COMPILE += $(WINDOWS_TEST_FLAGS)
$(BUILD)/obj/tests/windows/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS)

.SECONDEXPANSION:
$(WINDOWS_SUITES): $(BUILD)/tests/%.exe: $(BUILD)/obj/tests/%.o $$(call helpers_in,$$(*D)) \
    $(call helpers_in,windows) $(BUILD)/obj/resources.o $(OWN_ARCHIVES)
	$(call link_program,$(CMOCKA_LIBS) $(PLAYER_LIBS) -pthread)

RUN_ON_WINDOWS = $(RUN_WITH_WINE) env STANCE=$(abspath mk/players/stance_in_wine.sh) \
    STANCE_EXE=$(abspath $(OWN)/stance.exe) STANCE_BUILD=$(abspath $(BUILD)) LUA=$(LUA) \
    mk/run_tests.sh

# WINDOWS_TESTS may name some of the sources, such as tests/api/files_test.c.
CHOSEN_TESTS := $(or $(WINDOWS_TESTS:%.c=$(BUILD)/%.exe),$(SCRIPT_SPECS) $(WINDOWS_SUITES))

own-tests: $(CHOSEN_TESTS)
	@$(RUN_ON_WINDOWS) $^
