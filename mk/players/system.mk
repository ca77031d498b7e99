# Turns the Makefile into the build for one PLAYER_SYSTEM. players.mk has built its libraries.

LIBRARIES := $(BUILD)/libraries
OWN := $(PLAYERS)/$(PLAYER_SYSTEM)
PLAYER_CFLAGS ?= -O2

override CC := $(CC_$(PLAYER_SYSTEM))
override AR := $(AR_$(PLAYER_SYSTEM))
override CFLAGS := $(PLAYER_CFLAGS) $(FLAGS_$(PLAYER_SYSTEM))
override CPPFLAGS := -DSDL_MAIN_HANDLED $(NO_INTRINSICS)
override LDFLAGS :=
override LDLIBS :=
override EXPORT_FLAGS :=
override POSIX_FLAGS := -D_DEFAULT_SOURCE=
override LUA_CFLAGS := -isystem $(LIBRARIES)/include
override SDL_CFLAGS := $(LUA_CFLAGS)
override CMOCKA_CFLAGS := $(LUA_CFLAGS)
override CMOCKA_LIBS := $(LIBRARIES)/libcmocka.a
override LUA_LIBS := $(LIBRARIES)/liblua.a $(LIBRARIES)/libmaths.a
override PLAYER_LIBS = $(LIBRARIES)/libmedia.a $(LIBRARIES)/libSDL2.a $(LUA_LIBS) $(SYSTEM_LIBS)

# Whatever the ordinary player is linked from.
OWN_ARCHIVES = $(PLAYER_ARCHIVE) $(LIBRARY)
OWN_PARTS = $(call objects_of,$(PLAYER_MAIN)) $(OWN_ARCHIVES)

.PHONY: own-player own-libraries own-tests

ifeq ($(PLAYER_SYSTEM),linux)

SYSTEM_LIBS := -lm -ldl -pthread

own-player: $(OWN)/stance

$(OWN)/stance: $(OWN_PARTS)
	$(call link_program,$(PLAYER_LIBS) -s -Xlinker --gc-sections)

else ifeq ($(PLAYER_SYSTEM),windows)

# As much stack as on Linux. With no time stamp, the same sources give the same program.
override LDFLAGS := -static -Wl,--stack,8388608 -Wl,--no-insert-timestamp
override OBJCOPY := x86_64-w64-mingw32-objcopy
SYSTEM_LIBS := $(addprefix -l,advapi32 gdi32 imm32 ole32 oleaut32 setupapi shell32 user32 uuid \
    version winmm)
# SDL would unload XInput as it quits, and Wine's then crashes in a thread of its own.
SYSTEM_LIBS += -u XInputGetState -lxinput1_4

own-player: $(OWN)/stance.exe

$(BUILD)/obj/resources.o: mk/players/windows.rc mk/players/windows.manifest
	@mkdir -p $(@D)
	$(call say,RC,$<)x86_64-w64-mingw32-windres -I mk/players $< $@

$(OWN)/stance.exe: $(BUILD)/obj/resources.o $(OWN_PARTS)
	$(call link_program,$(PLAYER_LIBS) -s)

include mk/players/windows.mk

else ifeq ($(PLAYER_SYSTEM),macos)

export ZIG_GLOBAL_CACHE_DIR := $(abspath $(BUILD))/cache
export ZIG_LOCAL_CACHE_DIR := $(ZIG_GLOBAL_CACHE_DIR)

# SDL itself needs Apple's own headers, so nothing is linked.
own-player: $(call objects_of,$(LIBRARY_SOURCES) $(PLAYER_SOURCES))
	@echo "  All $(words $^) files compile for macOS."

else

comma := ,
commas = $(subst $() ,$(comma),$(strip $(1)))

# SDL's sound calls the two $-functions from JavaScript, where the linker does not look.
WEB_SETTINGS := MODULARIZE=1 EXPORT_NAME=createStance ENVIRONMENT=web INVOKE_RUN=0 \
    ALLOW_MEMORY_GROWTH=1 INITIAL_MEMORY=33554432 TOTAL_STACK=8388608 \
    EXPORTED_RUNTIME_METHODS=$(call commas,FS ENV callMain ccall) \
    DEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$(call commas,$$autoResumeAudioContext $$dynCall)

override LINK = emcc $(CFLAGS)

own-player: $(OWN)/stance.js

# Debian keeps the modules that emscripten's optimiser needs where only its own Node.js looks.
$(OWN)/stance.js: export NODE_PATH := /usr/share/nodejs
$(OWN)/stance.js: $(call objects_of,$(wildcard src/player/web/*.c)) $(OWN_PARTS)
	$(call link_program,$(PLAYER_LIBS) $(WEB_SETTINGS:%='-s%'))

endif
