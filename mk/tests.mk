# Tests. Each suite builds alone (`make build/tests/api/load_test`), and `make FILE.run` builds and
# runs the one suite or spec in FILE (`make tests/api/load_test.c.run`).

SUITE_SOURCES := $(wildcard $(foreach layer,core api player,tests/$(layer)/*_test.c))
SCRIPT_SPECS := $(wildcard tests/scripts/*_spec.lua)
WINDOW_SPECS := $(wildcard tests/window/*_spec.lua)

# The other C files of a folder are linked into each of its programs.
helpers_in = $(call objects_of,$(filter-out %_test.c %_fuzz.c,$(wildcard tests/$(1)/*.c)))
suites_in = $(patsubst %.c,$(BUILD)/%,$(filter tests/$(1)/%,$(SUITE_SOURCES)))

.PHONY: test test-window test-threads suites run-tests run-window-tests

test: ## install what is missing, then run the C suites and script tests; needs no display
	@mk/packages.sh install library player test
	@$(MAKE) run-tests

test-window: ## the same for the tests that play in a real window, under Xvfb
	@mk/packages.sh install library player test window
	@$(MAKE) run-window-tests

test-threads: ## run hosts on several threads under ThreadSanitizer
	@$(MAKE) SANITIZE=thread BUILD=$(BUILD)/thread tests/api/threads_test.c.run

suites: $(SUITE_SOURCES:%.c=$(BUILD)/%)

RUN_TESTS = STANCE=$(abspath $(PLAYER)) STANCE_BUILD=$(abspath $(BUILD)) LUA=$(LUA) \
    STANCE_SANITIZE=$(SANITIZE) mk/run_tests.sh

run-tests: all suites
	@$(RUN_TESTS) $(SUITE_SOURCES:%.c=$(BUILD)/%) $(SCRIPT_SPECS)

run-window-tests: all
	@$(RUN_TESTS) $(WINDOW_SPECS)

$(SUITE_SOURCES:%=%.run): %.c.run: $(BUILD)/%
	@$(RUN_TESTS) $<

$(SCRIPT_SPECS:%=%.run) $(WINDOW_SPECS:%=%.run): %.run: all
	@$(RUN_TESTS) $*

# ---- Building the suites

TEST_FLAGS = $(INCLUDES) -Itests $(POSIX_FLAGS)

$(BUILD)/obj/tests/core/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS)
$(BUILD)/obj/tests/api/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS) $(LUA_CFLAGS)
$(BUILD)/obj/tests/player/%.o: LAYER_FLAGS = $(PLAYER_FLAGS) -Itests $(CMOCKA_CFLAGS)

define link_program
@mkdir -p $(@D)
$(call say,LINK,$@)$(LINK) $^ $(1) -o $@
endef

$(call suites_in,core): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,core) $(CORE_ARCHIVE)
	$(call link_program,$(CMOCKA_LIBS) -lm $(LDLIBS))

$(call suites_in,api): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,api) $(LIBRARY)
	$(call link_program,$(CMOCKA_LIBS) $(LIBRARY_LIBS) -pthread)

$(call suites_in,player): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,player) \
    $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,$(CMOCKA_LIBS) $(PLAYER_LIBS))
