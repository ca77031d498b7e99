# Format and static checks. `make FILE.tidy` checks one C file, `make FOLDER.types` one game.

C_FILES := $(sort $(shell find src lua_bindings tests samples -name '*.[ch]' 2>/dev/null))
TIDY_CHECKS := $(patsubst %,%.tidy,$(filter %.c,$(C_FILES)))
# Games are checked one by one, since each has its own modules and classes.
TYPE_CHECKS := $(patsubst %/,%.types, \
    $(wildcard lua_bindings/definitions/ scripts/ src/player/template/ samples/*/))

LUALS ?= $(firstword $(wildcard $(BUILD)/tools/bin/lua-language-server) lua-language-server)

.PHONY: lint format check-format check-c check-lua check-types $(TIDY_CHECKS) $(TYPE_CHECKS)

lint: ## run clang-format, clang-tidy, luacheck and lua-language-server on everything
	@mk/packages.sh install library player test lint
	@$(MAKE) $(PARALLEL) --keep-going check-format check-lua check-types check-c

format: ## rewrite the C files in the project's format
	@clang-format -i $(C_FILES)

check-format:
	@clang-format --dry-run --Werror $(C_FILES)

check-c: $(TIDY_CHECKS)

TIDY_FLAGS = $(TEST_FLAGS) $(LUA_CFLAGS) $(SDL_FLAGS) $(CMOCKA_CFLAGS)

# The files for Windows and for the browser are read with that system's headers. Without them, they
# would be read as this system sees them: empty.
MINGW_HEADERS := /usr/share/mingw-w64/include
$(filter src/platform/windows/% tests/windows/%,$(TIDY_CHECKS)): TIDY_FLAGS = $(EVERY_INCLUDE) \
    --target=x86_64-w64-mingw32 $(FLAGS_windows) $(if $(filter tests/%,$*),$(WINDOWS_TEST_FLAGS)) \
    -nostdlibinc -idirafter $(MINGW_HEADERS) \
    -idirafter /usr/include
# Emscripten has an SDL 1, which must not be found first.
WEB_HEADERS = $(subst -Xclang -iwithsysroot/include/SDL,,$(shell emcc --cflags 2>/dev/null))
$(filter src/player/web/%,$(TIDY_CHECKS)): TIDY_FLAGS = $(EVERY_INCLUDE) -D_DEFAULT_SOURCE= \
    $(or $(WEB_HEADERS),$(info emcc is missing, so $* is not checked.)) \
    $(subst -isystem,-idirafter,$(LUA_CFLAGS) $(SDL_FLAGS))

$(TIDY_CHECKS): %.tidy:
	@report=$$(clang-tidy --quiet $* -- -std=c11 $(TIDY_FLAGS) 2>&1) || \
	    { printf '%s\n' "$$report"; exit 1; }

# luacheck enters even a folder that it excludes, and Wine's, in build/, links to the whole disk.
check-lua:
	@luacheck --quiet --no-color --codes $(filter-out build/ $(BUILD)/,$(wildcard */))

# The checker must first show that it can fail.
check-types: $(TYPE_CHECKS)
	@LUALS=$(LUALS) mk/check_types.sh --prove

$(TYPE_CHECKS): %.types:
	@LUALS=$(LUALS) mk/check_types.sh $*
