# Tests. Each suite builds alone (`make build/tests/api/load_test`), and `make FILE.run` builds and
# runs the one suite or spec in FILE (`make tests/api/load_test.c.run`).

SUITE_SOURCES := $(wildcard $(foreach layer,core api devtools player,tests/$(layer)/*_test.c))
SCRIPT_SPECS := $(wildcard tests/scripts/*_spec.lua)
WINDOW_SPECS := $(wildcard tests/window/*_spec.lua)
PACKAGE_SPECS := $(wildcard tests/package/*_spec.lua)

# The other C files of a folder are linked into each of its programs.
helpers_in = $(call objects_of,$(filter-out %_test.c %_fuzz.c,$(wildcard tests/$(1)/*.c)))
suites_in = $(patsubst %.c,$(BUILD)/%,$(filter tests/$(1)/%,$(SUITE_SOURCES)))

.PHONY: test test-explore test-sdl test-window test-package test-threads test-fuzz fuzz bench
.PHONY: programs run-tests run-window-tests run-package-tests run-fuzzers

test: ## install what is missing, then run the C suites and script tests; needs no display
	@mk/packages.sh install library player test
	@$(MAKE) $(PARALLEL) run-tests

test-window: ## the same for the tests that play in a real window, under Xvfb
	@mk/packages.sh install library player test window
	@$(MAKE) $(PARALLEL) run-window-tests

test-package: ## the same for the libraries, install, dist and the embedding guide
	@mk/packages.sh install library player test package clang
	@$(MAKE) $(PARALLEL) run-package-tests

test-explore: ## let stance explore play Ember Road and each sample briefly
	@mk/packages.sh install library player test
	@$(MAKE) $(PARALLEL) all
	@$(RUN_TESTS) tests/explore/samples_spec.lua

test-threads: ## run hosts on several threads under ThreadSanitizer
	@mk/packages.sh install library test
	@$(MAKE) $(PARALLEL) SANITIZE=thread BUILD=$(BUILD)/thread tests/api/threads_test.c.run

TEST_SETTINGS = STANCE=$(call absolute,$(PLAYER)) STANCE_BUILD=$(call absolute,$(BUILD)) \
    LUA=$(LUA) STANCE_SANITIZE=$(SANITIZE)
RUN_TESTS = $(TEST_SETTINGS) mk/run_tests.sh

SDL_VERSIONS ?= 2.0.22 2.30 2.32.56

test-sdl: all $(call suites_in,player) ## run the player's tests on other SDLs; needs micromamba
	@mk/packages.sh install library player test window
	@for version in $(SDL_VERSIONS); do \
	    $(TEST_SETTINGS) mk/other_sdl.sh $(call absolute,$(BUILD))/tools/sdl-$$version \
	        $$version mk/run_tests.sh $(call suites_in,player) tests/window/player_spec.lua \
	        tests/window/drawing_spec.lua || exit; \
	done

run-tests: all $(SUITE_SOURCES:%.c=$(BUILD)/%)
	@$(RUN_TESTS) $(SUITE_SOURCES:%.c=$(BUILD)/%) $(SCRIPT_SPECS)

run-window-tests: all $(EMBED)
	@$(RUN_TESTS) $(WINDOW_SPECS)

run-package-tests: all library
	@$(RUN_TESTS) $(PACKAGE_SPECS)

$(SUITE_SOURCES:%=%.run): %.c.run: $(BUILD)/%
	@$(RUN_TESTS) $<

$(addsuffix .run,$(SCRIPT_SPECS) $(WINDOW_SPECS) $(PACKAGE_SPECS)): %.run: all
	@$(RUN_TESTS) $*

$(PACKAGE_SPECS:%=%.run): library
tests/window/embed_spec.lua.run: $(EMBED)

# ---- Building the suites

TEST_FLAGS = $(EVERY_INCLUDE) $(POSIX_FLAGS)

$(BUILD)/obj/tests/core/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS)
$(BUILD)/obj/tests/api/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS) $(LUA_CFLAGS)
$(BUILD)/obj/tests/devtools/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(CMOCKA_CFLAGS)
$(BUILD)/obj/tests/player/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(LUA_CFLAGS) $(SDL_FLAGS) $(CMOCKA_CFLAGS)

# A suite is long and runs once, so optimising it costs more than it saves.
$(call objects_of,$(SUITE_SOURCES)): private COMPILE += -O0 -U_FORTIFY_SOURCE

$(call suites_in,core): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,core) $(CORE_ARCHIVE)
	$(call link_program,$(CMOCKA_LIBS) -lm $(LDLIBS))

$(call suites_in,api): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,api) $(LIBRARY)
	$(call link_program,$(CMOCKA_LIBS) $(LIBRARY_LIBS) -pthread)

# The tools need no SDL, so these link without it.
$(call suites_in,devtools): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,devtools) \
    $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,$(CMOCKA_LIBS) $(LIBRARY_LIBS))

$(call suites_in,player): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,player) \
    $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,$(CMOCKA_LIBS) $(PLAYER_LIBS))

# ---- Fuzzing
# tests/fuzz/NAME_fuzz.c takes its seeds from tests/fuzz/NAME/ and words from tests/fuzz/NAME.dict.
# What it finds goes to the build folder.

FUZZ_SECONDS ?= 60
FUZZ_RUNS ?= 2000
FUZZ ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZERS := $(FUZZ:%=$(BUILD)/tests/fuzz/%_fuzz)

fuzz: ## explore with each fuzz target (or FUZZ=name) for FUZZ_SECONDS
	@mk/packages.sh install library player clang
	@$(MAKE) $(PARALLEL) CC=clang SANITIZE=fuzzer BUILD=$(BUILD)/fuzzer run-fuzzers \
	    FUZZ_FOR='seconds $(FUZZ_SECONDS)'

# Paths through the library shift with addresses and with Lua's hash seed, so here only the target's
# own file steers the fuzzer.
test-fuzz: ## give each its seeds and FUZZ_RUNS mutations of them, the same every time
	@mk/packages.sh install library player clang
	@$(MAKE) $(PARALLEL) CC=clang SANITIZE=address BUILD=$(BUILD)/address run-fuzzers \
	    FUZZ_FOR='runs $(FUZZ_RUNS)'

run-fuzzers: $(FUZZ:%=%.fuzz)
	$(if $(FUZZ),,$(error there are no fuzz targets in tests/fuzz))

$(FUZZ:%=%.fuzz): %.fuzz: $(BUILD)/tests/fuzz/%_fuzz
	@mk/fuzz.sh $* $(call absolute,$<) $(FUZZ_FOR)

$(BUILD)/obj/tests/fuzz/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(LUA_CFLAGS) $(SDL_FLAGS) \
    $(if $(and $(SANITIZE),$(findstring clang,$(CC))),-fsanitize=fuzzer-no-link)

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(call helpers_in,fuzz) $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,-fsanitize=fuzzer $(PLAYER_LIBS))

# ---- The benchmark
# All of tests/bench/*.c is one program, linked as the player is.

BENCH_SOURCES := $(wildcard tests/bench/*.c)
BENCH := $(BUILD)/tests/bench/bench

bench: all $(BENCH) ## compare Stance with hand-written Lua; BENCH_ARGS go to the program
	STANCE=$(call absolute,$(PLAYER)) $(BENCH) $(BENCH_ARGS)

$(BUILD)/obj/tests/bench/%.o: LAYER_FLAGS = $(TEST_FLAGS) $(LUA_CFLAGS) $(SDL_FLAGS)

$(BENCH): $(call objects_of,$(BENCH_SOURCES)) $(PLAYER_ARCHIVE) $(LIBRARY)
	$(call link_program,$(PLAYER_LIBS))

# Everything that compiles without libFuzzer, to see its warnings.
programs: all $(EMBED) $(SUITE_SOURCES:%.c=$(BUILD)/%) $(if $(BENCH_SOURCES),$(BENCH)) \
    $(call objects_of,$(wildcard tests/fuzz/*.c))
