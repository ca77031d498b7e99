# Settings, and the flags of each layer. Each may be given on the command line.

GAME ?= scripts
PKG_CONFIG ?= pkg-config
export PKG_CONFIG

# The targets that do their own set-up use every core, unless -j says otherwise.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# A sanitized build has a folder of its own.
ifdef SANITIZE
BUILD ?= build/$(SANITIZE)
CFLAGS ?= -O1 -g1
SANITIZERS_address := address,undefined,float-cast-overflow
SANITIZERS_thread := thread
SANITIZERS_fuzzer := fuzzer-no-link,$(SANITIZERS_address)
SANITIZE_FLAGS := -fno-omit-frame-pointer -fno-sanitize-recover=all \
    -fsanitize=$(or $(SANITIZERS_$(SANITIZE)),$(error SANITIZE must be address, thread or fuzzer))
endif
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic $(if $(WERROR),-Werror)
# Without contraction, a sum of products is the same number with and without FMA.
COMPILE = $(CC) -std=c11 -ffp-contract=off $(WARNINGS) $(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZE_FLAGS) $(CFLAGS) $(LDFLAGS)

quoted = '$(subst ','\'',$(1))'
# For the shell: the path to the project may hold a space.
absolute = $(call quoted,$(abspath $(1)))
say = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,printf '  %-5s %s\n' $(1) $(2);))

# ---- Packages
# Each is asked for once, when a recipe first needs it. So the library builds without SDL.

once = $(eval $(1) := $(2))$($(1))
require = $(if $(shell $(PKG_CONFIG) --exists $(2) 2>/dev/null && echo found),, \
    $(error $(shell mk/packages.sh explain $(1) 2>&1)))
# Their headers are system headers: their warnings are not ours.
includes = $(call require,$(1),$(2))$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(2)))

LUA_PACKAGE ?= $(call once,LUA_PACKAGE,$(shell mk/packages.sh lua-module))
LUA ?= $(call once,LUA,$(shell mk/packages.sh lua-program))
SDL_PACKAGES := sdl2 SDL2_ttf SDL2_image SDL2_mixer

LUA_CFLAGS ?= $(call once,LUA_CFLAGS,$(call includes,library,$(LUA_PACKAGE)))
LUA_LIBS ?= $(shell $(PKG_CONFIG) --libs $(LUA_PACKAGE))
SDL_CFLAGS ?= $(call once,SDL_CFLAGS,$(call includes,player,$(SDL_PACKAGES)))
SDL_LIBS ?= $(shell $(PKG_CONFIG) --libs $(SDL_PACKAGES))
CMOCKA_CFLAGS ?= $(call once,CMOCKA_CFLAGS,$(call includes,test,cmocka))
CMOCKA_LIBS ?= $(shell $(PKG_CONFIG) --libs cmocka)

# Scripts run faster when Lua is linked statically. LUA_ARCHIVE= links the shared library instead.
LUA_ARCHIVE ?= $(firstword $(wildcard $(patsubst -l%, \
    $(shell $(PKG_CONFIG) --variable=libdir $(LUA_PACKAGE))/lib%.a,$(filter -llua%,$(LUA_LIBS)))))
FAST_LUA_LIBS = $(if $(LUA_ARCHIVE),$(LUA_ARCHIVE) \
    $(filter-out -llua%,$(shell $(PKG_CONFIG) --libs --static $(LUA_PACKAGE))),$(LUA_LIBS))

# ---- Layers
# Each layer gets only the include paths that it may use, so a wrong include does not build.

# One set of objects serves both libraries. Hidden symbols keep the calls among them direct.
EXPORT_FLAGS := -fPIC -fvisibility=hidden -fno-plt
# Only the platform layer and the tests may use POSIX.
POSIX_FLAGS := -D_DEFAULT_SOURCE= -pthread
# Reading the processor's intrinsics, which nothing here uses, is most of the time that SDL.h takes.
SDL_FLAGS = $(SDL_CFLAGS) -DSDL_DISABLE_IMMINTRIN_H

BASE_FLAGS = -Isrc/base $(EXPORT_FLAGS)
PLATFORM_FLAGS = $(BASE_FLAGS) -Isrc/platform -Isrc/include $(POSIX_FLAGS)
CORE_FLAGS = $(BASE_FLAGS) -Isrc/core
BINDINGS_FLAGS = $(CORE_FLAGS) -Ilua_bindings $(LUA_CFLAGS)
HOST_FLAGS = $(BINDINGS_FLAGS) -Isrc/platform -Isrc/include -Isrc/host
DEVTOOLS_FLAGS = $(HOST_FLAGS) -Isrc/devtools
PLAYER_FLAGS = $(BASE_FLAGS) -Isrc/platform -Isrc/include -Isrc/host -Isrc/devtools -Isrc/player \
    -Ilua_bindings/layout $(POSIX_FLAGS) $(LUA_CFLAGS) $(SDL_FLAGS)
# Tests, and the linter, may look into every layer.
EVERY_INCLUDE := -Isrc/base -Isrc/platform -Isrc/include -Isrc/core -Ilua_bindings -Isrc/host \
    -Ilua_bindings/layout -Isrc/devtools -Isrc/player -Itests

LIBRARY_LIBS = $(LUA_LIBS) -lm $(LDLIBS)
PLAYER_LIBS = $(FAST_LUA_LIBS) $(SDL_LIBS) -lm -pthread $(LDLIBS)
