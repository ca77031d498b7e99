# The libraries inside a self-contained player, from Debian's source packages:
#
#   make -f mk/players/libraries.mk SYSTEM=linux|windows|web SOURCES=folder OUT=folder
#
# They are cut down to what the player uses. All but Linux's SDL are compiled directly, since their
# own builds take longer to configure than to compile.

.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules --no-print-directory
include mk/players/toolchains.mk

HERE := mk/players
SDL := $(SOURCES)/libsdl2
COMPILER := $(CC_$(SYSTEM)) $(FLAGS_$(SYSTEM)) -w -DNDEBUG
# None of these is where a game spends its time.
OPTIMISE := $(if $(filter web,$(SYSTEM)),-Os,-O1)
SDL_INCLUDE = -I$(OUT)/include

objects = $(patsubst $(SOURCES)/%.c,$(OUT)/obj/%.o,$(wildcard $(1)))

.PHONY: all
all: $(addprefix $(OUT)/,libSDL2.a libmedia.a liblua.a libmaths.a)

$(OUT)/obj/%.o: $(SOURCES)/%.c | $(OUT)/include
	@mkdir -p $(@D)
	@$(COMPILER) $(OPTIMISE) $(LIBRARY_FLAGS) -c $< -o $@

$(OUT)/lib%.a:
	@echo "  LIB   $@"
	@rm -f $@ && $(AR_$(SYSTEM)) qcs $@ $^

# ---- Headers

$(OUT)/include: $(if $(filter linux,$(SYSTEM)),$(OUT)/cmake/Makefile)
	@rm -rf $@.part && mkdir -p $@.part
	@cp $(SDL)/include/*.h $(SOURCES)/libsdl2-image/SDL_image.h $(SOURCES)/libsdl2-ttf/SDL_ttf.h \
	    $(SOURCES)/libsdl2-mixer/include/SDL_mixer.h $(SOURCES)/cmocka/include/cmocka.h \
	    $(addprefix $(SOURCES)/lua5.4/src/,lua.h luaconf.h lualib.h lauxlib.h) \
	    $(SOURCES)/libdeflate/libdeflate.h $@.part
	@cp $(SDL_CONFIG_$(SYSTEM)) $@.part/SDL_config.h
	@rm -rf $@ && mv $@.part $@

SDL_CONFIG_linux := $(OUT)/cmake/include-config-release/SDL_config.h
SDL_CONFIG_windows := $(HERE)/sdl_config_windows.h
SDL_CONFIG_macos := $(SDL)/include/SDL_config_macosx.h
SDL_CONFIG_web := $(HERE)/sdl_config_web.h

# ---- SDL

ifeq ($(SYSTEM),linux)

# It opens X11, Wayland and the sound servers at run time, so the player needs none of them to start.
SDL_UNUSED := SHARED TEST VULKAN KMSDRM RPI VIVANTE OFFSCREEN DIRECTFB JACK ESD ARTS NAS SNDIO OSS \
    FUSIONSOUND LIBSAMPLERATE PIPEWIRE HIDAPI HAPTIC SENSOR POWER LOCALE MISC DISKAUDIO CCACHE

$(OUT)/cmake/Makefile:
	@mkdir -p $(@D)
	@CC=$(CC_linux) CFLAGS='$(FLAGS_linux) -w -DSDL_DISABLE_IMMINTRIN_H -DSDL_HAVE_YUV=0' LDFLAGS= \
	    cmake -S $(SDL) -B $(@D) -G 'Unix Makefiles' -DCMAKE_BUILD_TYPE=Release \
	    -DCMAKE_C_FLAGS_RELEASE='$(OPTIMISE) -DNDEBUG' \
	    -DSDL_STATIC_PIC=ON $(SDL_UNUSED:%=-DSDL_%=OFF) >$(@D)/log 2>&1 || \
	    { cat $(@D)/log; exit 1; }

$(OUT)/libSDL2.a: $(OUT)/cmake/Makefile
	@$(MAKE) -s -C $(OUT)/cmake SDL2-static >/dev/null
	@echo "  LIB   $@"
	@cp $(OUT)/cmake/libSDL2.a $@

else

SDL_FOLDERS := . atomic audio cpuinfo dynapi events file haptic hidapi joystick libm locale misc \
    power render render/software sensor sensor/dummy stdlib thread timer video video/dummy
SDL_FOLDERS_windows := $(addsuffix /windows,core filesystem joystick loadso locale misc thread \
    timer video) audio/dummy audio/wasapi audio/directsound haptic/dummy joystick/virtual \
    render/direct3d render/direct3d11 render/direct3d12 render/opengl
SDL_FOLDERS_web := $(addsuffix /emscripten,audio filesystem joystick locale misc power video) \
    loadso/dummy render/opengles2 thread/generic timer/unix
SDL_FILES_windows := $(SDL)/src/thread/generic/SDL_syscond.c

$(OUT)/libSDL2.a: $(call objects,$(SDL_FILES_$(SYSTEM)) \
    $(patsubst %,$(SDL)/src/%/*.c,$(SDL_FOLDERS) $(SDL_FOLDERS_$(SYSTEM))))
$(OUT)/obj/libsdl2/%.o: LIBRARY_FLAGS = $(SDL_INCLUDE) -idirafter $(SDL)/src/video/khronos \
    -DSDL_HAVE_YUV=0 $(NO_INTRINSICS)

endif

# ---- Images, sounds, fonts and zips

FREETYPE_FILES := $(addprefix base/ft,system init debug base bitmap glyph stroke mm) \
    autofit/autofit truetype/truetype cff/cff sfnt/sfnt psaux/psaux pshinter/pshinter \
    psnames/psnames smooth/smooth gzip/ftgzip

$(OUT)/libmedia.a: $(call objects,$(SOURCES)/libsdl2-image/IMG*.c $(SOURCES)/libsdl2-ttf/SDL_ttf.c \
    $(SOURCES)/libsdl2-mixer/src/*.c $(FREETYPE_FILES:%=$(SOURCES)/freetype/src/%.c) \
    $(patsubst %,$(SOURCES)/libdeflate/lib/%.c,crc32 deflate_compress utils */cpu_features) \
    $(patsubst %,$(SOURCES)/libsdl2-mixer/src/codecs/%.c, \
        load_aiff load_voc mp3utils music_wav music_ogg_stb music_drmp3 music_drflac))

MEDIA_FLAGS = $(SDL_INCLUDE) $(NO_INTRINSICS)
$(OUT)/obj/libsdl2-image/%.o: LIBRARY_FLAGS = $(MEDIA_FLAGS) -DUSE_STBIMAGE \
    $(addprefix -DLOAD_,BMP JPG PNG) -DSDL_IMAGE_SAVE_JPG=1 -DSDL_IMAGE_SAVE_PNG=1
$(OUT)/obj/libsdl2-mixer/%.o: LIBRARY_FLAGS = $(MEDIA_FLAGS) -DOGG_USE_STB \
    $(addprefix -DMUSIC_,WAV OGG MP3_DRMP3 FLAC_DRFLAC) \
    $(addprefix -I$(SOURCES)/libsdl2-mixer/,src src/codecs)
$(OUT)/obj/libsdl2-ttf/%.o: LIBRARY_FLAGS = $(MEDIA_FLAGS) -I$(SOURCES)/freetype/include
$(OUT)/obj/freetype/%.o: LIBRARY_FLAGS = -I$(SOURCES)/freetype/include -I$(HERE) \
    -DFT2_BUILD_LIBRARY '-DFT_CONFIG_MODULES_H="freetype_modules.h"' \
    '-DFT_CONFIG_OPTIONS_H="freetype_options.h"'
$(OUT)/obj/libdeflate/%.o: OPTIMISE := -O2
$(OUT)/obj/libdeflate/%.o: LIBRARY_FLAGS = -I$(SOURCES)/libdeflate

# ---- Lua, maths, and the test library

$(OUT)/liblua.a: $(filter-out %/lua.o %/luac.o,$(call objects,$(SOURCES)/lua5.4/src/*.c))
$(OUT)/obj/lua5.4/%.o: OPTIMISE := -O2
# As Debian builds it.
$(OUT)/obj/lua5.4/%.o: LIBRARY_FLAGS = -ffp-contract=off -DLUA_COMPAT_5_3 $(LUA_FLAGS_$(SYSTEM))
LUA_FLAGS_linux := -DLUA_USE_POSIX
LUA_FLAGS_windows := -I$(HERE) '-DLUA_USER_H="lua_windows.h"'

$(OUT)/libmaths.a: $(call objects,$(MUSL_MATHS:%=$(SOURCES)/musl/src/math/%.c))
$(OUT)/obj/musl/%.o: OPTIMISE := -O2
$(OUT)/obj/musl/%.o: LIBRARY_FLAGS = -std=c99 -ffp-contract=off -fno-builtin -U__FP_FAST_FMA \
    $(addprefix -idirafter ,$(HERE)/musl $(SOURCES)/musl/src/internal) -include $(HERE)/musl/prefix.h

$(OUT)/libcmocka.a: $(call objects,$(SOURCES)/cmocka/src/cmocka.c)
$(OUT)/obj/cmocka/%.o: LIBRARY_FLAGS = -I$(SOURCES)/cmocka/include -DHAVE_SIGNAL_H -DHAVE_IO_H \
    -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -DHAVE_STRUCT_TIMESPEC
