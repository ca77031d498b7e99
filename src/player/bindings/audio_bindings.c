/* The global `audio`. No function returns a value, so sound cannot affect game logic. */
#include "audio/mixer.h"
#include "bindings/media_calls.h"
#include "bindings_support.h"

enum { OPTIONS = 2 }; /* the index of the options argument */

static Mixer *mixer_of(lua_State *lua) {
    return media_mixer(call_media(lua));
}

static int finish(lua_State *lua, bool done) {
    return done ? 0 : call_fail(lua, "%s", mixer_of(lua)->error.text);
}

static SoundOptions check_options(lua_State *lua, const char *const *names, bool loop) {
    SoundOptions options = {.volume = 1, .loop = loop};
    if (lua_isnoneornil(lua, OPTIONS)) return options;
    if (!lua_istable(lua, OPTIONS))
        call_refuse(lua, OPTIONS, "options", "a table such as { volume = 0.5 }");
    stance_bindings_unwrap(lua, OPTIONS);
    for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_pop(lua, 1))
        call_choice(lua, lua_absindex(lua, -2), "an option", names, -1);

    options.volume = call_field(lua, OPTIONS, "volume", &options.volume);
    options.pan = call_field(lua, OPTIONS, "pan", &options.pan);
    if (lua_getfield(lua, OPTIONS, "loop") == LUA_TNIL) return options;
    if (!lua_isboolean(lua, -1)) call_refuse(lua, -1, "loop", "true or false");
    options.loop = lua_toboolean(lua, -1);
    return options;
}

static int play(lua_State *lua) {
    static const char *const names[] = {"volume", "pan", "loop", NULL};
    const char *path = call_path(lua, 1);
    return finish(lua, mixer_play(mixer_of(lua), path, check_options(lua, names, false)));
}

static int stop(lua_State *lua) {
    const char *path = lua_isnoneornil(lua, 1) ? NULL : call_path(lua, 1);
    return finish(lua, mixer_stop(mixer_of(lua), path));
}

static int play_music(lua_State *lua) {
    static const char *const names[] = {"volume", "loop", NULL};
    const char *path = call_path(lua, 1);
    return finish(lua, mixer_play_music(mixer_of(lua), path, check_options(lua, names, true)));
}

static int stop_music(lua_State *lua) {
    mixer_stop_music(mixer_of(lua));
    return 0;
}

static int set_fader(lua_State *lua, Fader fader) {
    Mixer *mixer = mixer_of(lua);
    mixer->faders[fader] = call_number(lua, 1, "volume");
    mixer_adjust(mixer);
    return 0;
}

static int set_volume(lua_State *lua) {
    return set_fader(lua, FADER_ALL);
}

static int set_sound_volume(lua_State *lua) {
    return set_fader(lua, FADER_SOUNDS);
}

static int set_music_volume(lua_State *lua) {
    return set_fader(lua, FADER_MUSIC);
}

const MediaFunction audio_functions[] = {
    {"play", play, ALLOWED_IN_PLAY},
    {"stop", stop, ALLOWED_IN_PLAY},
    {"play_music", play_music, ALLOWED_IN_PLAY},
    {"stop_music", stop_music, ALLOWED_IN_PLAY},
    {"set_volume", set_volume, ALLOWED_IN_PLAY},
    {"set_sound_volume", set_sound_volume, ALLOWED_IN_PLAY},
    {"set_music_volume", set_music_volume, ALLOWED_IN_PLAY},
    {0},
};
