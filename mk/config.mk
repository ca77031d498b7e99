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

INCLUDES := -Isrc -Isrc/include -Isrc/host -Ilua_bindings
# One set of objects serves both libraries. Hidden symbols keep the calls among them direct.
EXPORT_FLAGS := -fPIC -fvisibility=hidden -fno-plt
# The library is ISO C; the player and the tests may use POSIX anywhere.
POSIX_FLAGS := -D_DEFAULT_SOURCE= -pthread

CORE_FLAGS = $(INCLUDES) $(EXPORT_FLAGS)
LIBRARY_FLAGS = $(CORE_FLAGS) $(LUA_CFLAGS)
# Reading the processor's intrinsics, which nothing here uses, is most of the time that SDL.h takes.
PLAYER_FLAGS = $(INCLUDES) $(POSIX_FLAGS) $(LUA_CFLAGS) $(SDL_CFLAGS) -DSDL_DISABLE_IMMINTRIN_H

LIBRARY_LIBS = $(LUA_LIBS) -lm $(LDLIBS)
PLAYER_LIBS = $(FAST_LUA_LIBS) $(SDL_LIBS) -lm -pthread $(LDLIBS)
