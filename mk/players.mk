# The self-contained players that `stance pack` ships, and their tests. See docs/shipping.md.
#
# $(PLAYERS) gets what is finished, and $(CROSS) the sources, libraries and objects on the way. Each
# player is built by running this Makefile again with PLAYER_SYSTEM set: see players/system.mk.

include mk/players/toolchains.mk

PLAYER_SYSTEMS := linux windows web
PLAYERS := $(BUILD)/players
CROSS := $(BUILD)/cross
SOURCE_PACKAGES := lua5.4 libsdl2 libsdl2-image libsdl2-mixer libsdl2-ttf freetype libdeflate musl \
    cmocka
WINDOWS_ZIP = $(BUILD)/stance-$(VERSION)-windows.zip
PLAYWRIGHT := $(CROSS)/node_modules/playwright-core/package.json
WITH_PLAYWRIGHT = NODE_PATH=$(call absolute,$(CROSS)/node_modules)

# For the zips of `stance pack`.
SDL_PACKAGES += libdeflate

# The suites are written for POSIX.
WINDOWS_TEST_FLAGS := -Itests/windows/include -include tests/windows/posix.h

.PHONY: players playground test-windows test-players check-macos animation
.PHONY: build-players build-playground run-windows-tests run-player-tests compile-for-macos
.PHONY: install-players uninstall-players $(PLAYER_SYSTEMS:%=player-%)

players: ## install what is missing, and build the Linux, Windows and web players
	@mk/packages.sh install library player maths sources players
	@$(MAKE) $(PARALLEL) build-players

playground: players ## build a site on which the samples can be played and edited
	@$(MAKE) build-playground

test-windows: ## run the C suites and the script tests under Wine
	@mk/packages.sh install library player test maths sources players wine
	@$(MAKE) $(PARALLEL) run-windows-tests

test-players: ## pack games for all three, and play them here, under Wine and in Chromium
	@mk/packages.sh install library player test window maths sources players wine browser
	@$(MAKE) $(PARALLEL) run-player-tests

check-macos: ## check with zig that the library and the player compile for macOS
	@mk/packages.sh install library sources
	@$(MAKE) $(PARALLEL) compile-for-macos

animation: players ## film the README's live edit again
	@mk/packages.sh install browser animation
	@$(MAKE) $(PLAYWRIGHT)
	@$(WITH_PLAYWRIGHT) $(TEST_SETTINGS) node tools/film_live_edit.js docs/images/live-edit.gif

ifndef PLAYER_SYSTEM

# ---- The same maths in the ordinary player

MUSL_ARCHIVE ?= $(shell mk/packages.sh musl-archive)

ifneq ($(MUSL_ARCHIVE),)
$(PLAYER): $(BUILD)/obj/musl_maths.o

$(BUILD)/obj/musl_maths.o: $(MUSL_ARCHIVE) mk/players/toolchains.mk
	@rm -rf $(@:.o=) && mkdir -p $(@:.o=) && cd $(@:.o=) && $(AR) x $< $(MUSL_MATHS:%=%.lo)
	$(call say,LINK,$@)$(LD) -r $(@:.o=)/*.lo -o $@
endif

# ---- Building

# Debian's luaconf.h includes a header that only Debian's own build makes. On Windows it would also
# keep Lua to C89, in which math.log(x, 2) gives other numbers.
$(CROSS)/sources/fetched:
	@mk/players/fetch.sh $(@D) $(SOURCE_PACKAGES)
	@sed -i -e '/deb-multiarch/c #define DEB_HOST_MULTIARCH ""' -e '/^#define LUA_USE_C89/d' \
	    $(@D)/lua5.4/src/luaconf.h
	@touch $@

LIBRARY_RECIPES := mk/players/libraries.mk mk/players/toolchains.mk \
    $(wildcard mk/players/*.h mk/players/musl/*.h)
libraries_for = -f mk/players/libraries.mk SYSTEM=$(1) SOURCES=$(CROSS)/sources \
    OUT=$(CROSS)/$(1)/libraries
build_for = PLAYER_SYSTEM=$(1) BUILD=$(CROSS)/$(1) PLAYERS=$(PLAYERS) CROSS=$(CROSS) SANITIZE=

# The libraries take minutes, so it is a recipe's text that counts, and not its date.
$(CROSS)/recipes: FORCE
	@$(call remember,$(shell cat $(sort $(LIBRARY_RECIPES)) | cksum))

$(PLAYER_SYSTEMS:%=$(CROSS)/%/libraries/built): $(CROSS)/%/libraries/built: \
    $(CROSS)/sources/fetched $(CROSS)/recipes
	@rm -rf $(@D)
	@$(MAKE) $(call libraries_for,$*)
	@touch $@

$(PLAYER_SYSTEMS:%=player-%): player-%: $(CROSS)/%/libraries/built
	@$(MAKE) $(call build_for,$*) own-player
	@mk/players/gather.sh $* $(CROSS)/sources $(PLAYERS)

build-players: all $(PLAYER_SYSTEMS:%=player-%)
	@$(MAKE) $(call build_for,windows) own-libraries
	$(call say,PACK,$(WINDOWS_ZIP))mk/players/windows_zip.sh $(PLAYERS) $(CROSS)/windows \
	    $(WINDOWS_ZIP)

build-playground: all
	$(call say,PACK,$(BUILD)/playground)mk/players/playground.sh $(PLAYER) $(BUILD)/playground

# ---- Installing

install: install-players
uninstall: uninstall-players

INSTALLED_PLAYERS = $(call quoted,$(DESTDIR)$(DATADIR)/stance/players)

install-players:
	@for player in $(wildcard $(PLAYER_SYSTEMS:%=$(PLAYERS)/%)); do \
	    target=$(INSTALLED_PLAYERS)/$${player##*/} && echo "  PUT   $$target" && umask 022 && \
	    rm -rf "$$target" && mkdir -p "$$target" && cp -R "$$player/." "$$target" && \
	    chmod -R a+rX "$$target" || exit; \
	done

uninstall-players:
	@rm -rf $(INSTALLED_PLAYERS)

# ---- Testing

ZIG ?= $(or $(shell command -v zig),$(BUILD)/tools/zig/bin/zig)

$(BUILD)/tools/zig/bin/zig:
	@command -v micromamba >/dev/null || \
	    { echo "Put zig on PATH, or micromamba, which brings it from conda-forge." >&2; exit 1; }
	@micromamba create -y -q -p $(call absolute,$(BUILD))/tools/zig -c conda-forge zig=0.13 \
	    >/dev/null

compile-for-macos: $(CROSS)/sources/fetched $(ZIG)
	@$(MAKE) $(call libraries_for,macos) $(CROSS)/macos/libraries/include
	@$(MAKE) $(call build_for,macos) ZIG=$(ZIG) own-player

run-windows-tests: player-windows
	@$(MAKE) $(call libraries_for,windows) $(CROSS)/windows/libraries/libcmocka.a
	@$(MAKE) $(call build_for,windows) own-tests

$(PLAYWRIGHT): tests/shipping/package.json
	@mkdir -p $(CROSS) && cp $< $(CROSS)
	@npm install --silent --no-package-lock --no-audit --no-fund --prefix $(CROSS)
	@touch $@

# One recording by the ordinary player, what it prints and its last save, for the others to match.
$(CROSS)/waves.txt: $(PLAYER) $(wildcard tests/shipping/waves/*)
	@mkdir -p $(@D)
	@$(PLAYER) run tests/shipping/waves --headless --seed 7 --frames 120 \
	    --input tests/shipping/waves/input.txt --record $(@:.txt=.recording) \
	    --save $(@:.txt=.save) >/dev/null
	@$(PLAYER) replay tests/shipping/waves $(@:.txt=.recording) --headless >$@

SHIPPING_TESTS := $(wildcard tests/shipping/*_spec.lua tests/shipping/*_test.js)
SHIPPING_TEST_PARTS := all $(CROSS)/waves.txt $(PLAYWRIGHT)
RUN_SHIPPING_TESTS = $(WITH_PLAYWRIGHT) $(RUN_WITH_WINE) env $(RUN_TESTS)

run-player-tests: build-players $(SHIPPING_TEST_PARTS)
	@$(MAKE) build-playground
	@$(RUN_SHIPPING_TESTS) $(SHIPPING_TESTS)

# These take the players as they are.
$(SHIPPING_TESTS:%=%.run): %.run: $(SHIPPING_TEST_PARTS)
	@$(RUN_SHIPPING_TESTS) $*

endif

RUN_WITH_WINE = mk/players/with_wine.sh $(call absolute,$(CROSS)/wine)
