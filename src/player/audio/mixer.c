#include "audio/mixer.h"

#include <SDL_mixer.h>
#include <stdlib.h>

#include "assets/decoder_lock.h"
#include "assets/sound_file.h"
#include "clamp.h"

enum { SAMPLE_RATE = 44100, BUFFER_SAMPLES = 512 };

/* Music is decoded as it plays, so it keeps its file's bytes. */
typedef struct MusicTrack {
    Mix_Music *music;
    Uint8 *data;
} MusicTrack;

/* ---- The device ----------------------------------------------------------------------------- */

void mixer_init(Mixer *mixer, Assets *assets, bool audible) {
    *mixer = (Mixer){.assets = assets, .audible = audible, .faders = {1, 1, 1}};
}

static bool open_device(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    /* SDL_mixer stores a pause as its start time, so it loses a pause made at tick 0. */
    while (SDL_GetTicks() == 0) SDL_Delay(1);
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) == 0)
        return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

/* A hint, unlike the environment, can be changed while other threads run. */
static bool open_silent_device(void) {
#ifdef SDL_HINT_AUDIODRIVER
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
#else
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
#endif
    return open_device();
}

/* The mixers that share the process's one device. The decoders' lock guards it. */
static int open_mixers;

static bool open_mixer(Mixer *mixer, AssetError *error) {
    if (mixer->open) return true;
    if (open_mixers == 0) {
        /* Audio starts SDL's event system, which would turn Ctrl-C into an event that no headless
         * run reads. */
        if (!SDL_WasInit(SDL_INIT_EVENTS)) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict");
        mixer->audible = mixer->audible && open_device();
        if (!mixer->audible && !open_silent_device()) {
            SET_ASSET_ERROR(error, "SDL cannot start its audio (%s)", SDL_GetError());
            return false;
        }
        Mix_AllocateChannels(VOICE_COUNT);
    }
    open_mixers++;
    mixer->open = true;
    return true;
}

void mixer_close(Mixer *mixer) {
    if (!mixer->open) return;
    mixer->open = false;
    decoders_lock();
    if (--open_mixers == 0) {
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    decoders_unlock();
}

/* ---- Voices --------------------------------------------------------------------------------- */

static bool is_heard(const Mixer *mixer) {
    return !mixer->muted && !mixer->paused;
}

static int loudness(const Mixer *mixer, Fader fader, const Voice *voice) {
    double volume = clamp_unit(mixer->faders[FADER_ALL]) * clamp_unit(mixer->faders[fader]) *
                    clamp_unit(voice->options.volume);
    return is_heard(mixer) ? (int)(volume * MIX_MAX_VOLUME + 0.5) : 0;
}

static void tune_voice(const Mixer *mixer, int channel) {
    const Voice *voice = &mixer->voices[channel];
    double pan = voice->options.pan;
    Mix_Volume(channel, loudness(mixer, FADER_SOUNDS, voice));
    Mix_SetPanning(channel, (Uint8)((1 - clamp_unit(pan)) * 255),
                   (Uint8)((1 - clamp_unit(-pan)) * 255));
}

static void start_voice(Mixer *mixer, int channel, Mix_Chunk *sound, SoundOptions options) {
    Mix_HaltChannel(channel);
    Voice *voice = &mixer->voices[channel];
    voice->source = sound;
    voice->options = options;
    voice->started = ++mixer->voices_started;
    tune_voice(mixer, channel);
    Mix_PlayChannel(channel, sound, options.loop ? -1 : 0);
    if (mixer->paused) Mix_Pause(channel);
}

static void stop_voice(Mixer *mixer, int channel) {
    if (mixer->voices[channel].source) Mix_HaltChannel(channel);
    mixer->voices[channel] = (Voice){0};
}

/* A free channel, else the oldest. Looping ones are taken last. */
static int spare_channel(const Mixer *mixer) {
    int best = 0;
    for (int channel = 0; channel < VOICE_COUNT; channel++) {
        const Voice *voice = &mixer->voices[channel];
        const Voice *rival = &mixer->voices[best];
        if (!Mix_Playing(channel)) return channel;
        if (voice->options.loop == rival->options.loop ? voice->started < rival->started
                                                       : rival->options.loop)
            best = channel;
    }
    return best;
}

static void start_music(Mixer *mixer, MusicTrack *track, SoundOptions options) {
    Mix_HaltMusic();
    mixer->music.source = track;
    mixer->music.options = options;
    Mix_VolumeMusic(loudness(mixer, FADER_MUSIC, &mixer->music));
    Mix_PlayMusic(track->music, options.loop ? -1 : 0);
    if (mixer->paused) Mix_PauseMusic();
}

void mixer_stop_music(Mixer *mixer) {
    if (mixer->music.source) Mix_HaltMusic();
    mixer->music = (Voice){0};
}

void mixer_adjust(Mixer *mixer) {
    if (!mixer->open || !mixer->audible) return;
    for (int channel = 0; channel < VOICE_COUNT; channel++)
        Mix_Volume(channel, loudness(mixer, FADER_SOUNDS, &mixer->voices[channel]));
    Mix_VolumeMusic(loudness(mixer, FADER_MUSIC, &mixer->music));
    if (mixer->paused) {
        Mix_Pause(-1);
        Mix_PauseMusic();
    } else {
        Mix_Resume(-1);
        Mix_ResumeMusic();
    }
}

/* ---- Files ---------------------------------------------------------------------------------- */

static void describe_bad_file(AssetError *error) {
    SET_ASSET_ERROR(error, "it is not a whole WAV, Ogg, MP3 or FLAC (%s)", Mix_GetError());
}

static bool is_whole(const AssetBytes *bytes, AssetError *error) {
    SET_ASSET_ERROR(error, "it is cut short");
    return !sound_file_is_cut(bytes);
}

static void *decode_sound(void *mixer, AssetBytes *bytes, AssetError *error) {
    if (!is_whole(bytes, error) || !open_mixer(mixer, error)) return NULL;
    Mix_Chunk *sound = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes->data, (int)bytes->size), 1);
    if (sound)
        bytes->size = sound->alen;
    else
        describe_bad_file(error);
    return sound;
}

static void release_sound(void *owner, void *sound, void *successor) {
    Mixer *mixer = owner;
    for (int channel = 0; channel < VOICE_COUNT; channel++) {
        const Voice *voice = &mixer->voices[channel];
        if (voice->source != sound) continue;
        if (successor && voice->options.loop)
            start_voice(mixer, channel, successor, voice->options);
        else
            stop_voice(mixer, channel);
    }
    Mix_FreeChunk(sound);
}

static void *decode_track(void *mixer, AssetBytes *bytes, AssetError *error) {
    if (!is_whole(bytes, error) || !open_mixer(mixer, error)) return NULL;
    Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(bytes->data, (int)bytes->size), 1);
    if (!music) {
        describe_bad_file(error);
        return NULL;
    }
    MusicTrack *track = malloc(sizeof *track);
    if (!track) {
        Mix_FreeMusic(music);
        SET_ASSET_ERROR(error, "out of memory");
        return NULL;
    }
    *track = (MusicTrack){music, bytes->data};
    bytes->data = NULL;
    return track;
}

static void release_track(void *owner, void *value, void *successor) {
    Mixer *mixer = owner;
    MusicTrack *track = value;
    if (mixer->music.source == track) {
        if (successor && Mix_PlayingMusic())
            start_music(mixer, successor, mixer->music.options);
        else
            mixer_stop_music(mixer);
    }
    Mix_FreeMusic(track->music);
    free(track->data);
    free(track);
}

static bool in_use(void *owner, const void *source) {
    const Mixer *mixer = owner;
    for (int channel = 0; channel < VOICE_COUNT; channel++)
        if (mixer->voices[channel].source == source) return true;
    return mixer->music.source == source;
}

static Mix_Chunk *load_sound(Mixer *mixer, const char *path) {
    static const AssetKind kind = {"sound", decode_sound, release_sound, in_use};
    return assets_get(mixer->assets, &kind, mixer, path, &mixer->error);
}

static MusicTrack *load_track(Mixer *mixer, const char *path) {
    static const AssetKind kind = {"music", decode_track, release_track, in_use};
    return assets_get(mixer->assets, &kind, mixer, path, &mixer->error);
}

/* ---- Playing -------------------------------------------------------------------------------- */

bool mixer_play(Mixer *mixer, const char *path, SoundOptions options) {
    Mix_Chunk *sound = load_sound(mixer, path);
    if (!sound) return false;
    if (!mixer->audible || (!options.loop && !is_heard(mixer))) return true;
    for (int channel = 0; options.loop && channel < VOICE_COUNT; channel++) {
        Voice *voice = &mixer->voices[channel];
        if (voice->source != sound || !voice->options.loop) continue;
        voice->options = options;
        tune_voice(mixer, channel);
        return true;
    }
    int channel = spare_channel(mixer);
    start_voice(mixer, channel, sound, options);
    SDL_strlcpy(mixer->voices[channel].path, path, sizeof mixer->voices[channel].path);
    return true;
}

bool mixer_stop(Mixer *mixer, const char *path) {
    const Mix_Chunk *sound = path ? load_sound(mixer, path) : NULL;
    if (path && !sound) return false;
    for (int channel = 0; channel < VOICE_COUNT; channel++)
        if (!path || mixer->voices[channel].source == sound) stop_voice(mixer, channel);
    return true;
}

void mixer_stop_loops(Mixer *mixer) {
    for (int channel = 0; channel < VOICE_COUNT; channel++)
        if (mixer->voices[channel].options.loop) stop_voice(mixer, channel);
}

bool mixer_play_music(Mixer *mixer, const char *path, SoundOptions options) {
    MusicTrack *track = load_track(mixer, path);
    if (!track) return false;
    if (!mixer->audible) return true;
    Voice *music = &mixer->music;
    if (music->source == track && music->options.loop == options.loop && Mix_PlayingMusic()) {
        music->options = options;
        mixer_adjust(mixer);
    } else {
        start_music(mixer, track, options);
        SDL_strlcpy(music->path, path, sizeof music->path);
    }
    return true;
}
