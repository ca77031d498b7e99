# The shared library, the one with a private Lua, installing, and the source archive.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/^.define STANCE_VERSION "\(.*\)"/\1/p' src/include/stance.h)
# The API only grows, so a program runs with any later library of its major version.
SONAME := libstance.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := $(BUILD)/libstance.so.$(VERSION)
PRIVATE_LIBRARY := $(BUILD)/libstance-private.a
DIST := $(BUILD)/stance-$(VERSION).tar.gz

.PHONY: library private-library install install-library uninstall dist

library: $(LIBRARY) $(SHARED_LIBRARY) ## build libstance and libstance-debug alone; needs no SDL

# A sanitizer's symbols are left for the program to bring.
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) $(if $(SANITIZE),,-Xlinker --no-undefined)

$(SHARED_LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/obj/sources
	$(call say,LINK,$@)$(LINK) $(SHARED_FLAGS) $(filter %.o,$^) $(LIBRARY_LIBS) -o $@

private-library: $(PRIVATE_LIBRARY) ## build libstance-private.a, for a game with another Lua

OBJCOPY ?= objcopy

# Linked with Lua into one object, in which Lua's names can then be made local.
$(PRIVATE_LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/obj/sources
	$(if $(LUA_ARCHIVE),,$(error a private Lua needs a static Lua 5.4: give its path as LUA_ARCHIVE))
	@$(CC) -r -nostdlib $(filter %.o,$^) $(LUA_ARCHIVE) -o $(BUILD)/obj/stance_private.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='stance_*' $(BUILD)/obj/stance_private.o
	@rm -f $@
	$(call say,AR,$@)$(AR) qcs $@ $(BUILD)/obj/stance_private.o

INSTALLER = $(foreach name,BUILD DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR VERSION SONAME \
    LUA_PACKAGE,$(name)=$(call quoted,$($(name)))) mk/install.sh

install: install-library $(PLAYER) ## install all under PREFIX (/usr/local), staged in DESTDIR
	@$(INSTALLER) install player

install-library: library ## install only the libraries, headers and editor definitions
	@LUA_LIBS=$(call quoted,$(strip $(LUA_LIBS))) \
	    LUA_FOLDERS=$(call quoted,$(patsubst -I%,%,$(filter-out -isystem,$(LUA_CFLAGS)))) \
	    $(INSTALLER) install library

uninstall: ## remove what install put there
	@$(INSTALLER) uninstall player library

# `git stash create` names the tracked files as they are now, and changes nothing.
dist: ## pack the tracked files as build/stance-VERSION.tar.gz
	@mkdir -p $(BUILD)
	@test -e .git || { echo "make dist needs a git checkout" >&2; exit 1; }
	$(call say,PACK,$(DIST))edited=$$(git -c user.name=dist -c user.email=dist stash create); \
	    git archive --prefix=stance-$(VERSION)/ -o $(DIST) $${edited:-HEAD}
