/* Sounds and music, through SDL_mixer, which is global to the process.
 *
 * The device opens when a file is first named. If there is none, SDL's dummy driver is used, so
 * that the same files are accepted and rejected everywhere. A mixer that is not audible only
 * decodes, so each thread may have one. */
#ifndef STANCE_MIXER_H
#define STANCE_MIXER_H

#include "assets/assets.h"

enum { VOICE_COUNT = 32 };

typedef enum Fader { FADER_ALL, FADER_SOUNDS, FADER_MUSIC, FADER_COUNT } Fader;

typedef struct SoundOptions {
    double volume; /* 0 to 1 */
    double pan;    /* -1 to 1; not for music */
    bool loop;
} SoundOptions;

typedef struct Voice {
    void *source; /* the sound or music that it last played, or NULL */
    SoundOptions options;
    Uint64 started;             /* when it began */
    char path[GAME_PATH_LIMIT]; /* to play it again after a rewind */
} Voice;

typedef struct Mixer {
    Assets *assets;
    bool audible, open, muted, paused;
    double faders[FADER_COUNT];
    Uint64 voices_started;
    Voice voices[VOICE_COUNT], music;
    AssetError error; /* why the last call returned false */
} Mixer;

void mixer_init(Mixer *mixer, Assets *assets, bool audible);

/* Free the assets first. */
void mixer_close(Mixer *mixer);

bool mixer_play(Mixer *mixer, const char *path, SoundOptions options);

/* NULL stops all sounds. */
bool mixer_stop(Mixer *mixer, const char *path);

void mixer_stop_loops(Mixer *mixer);

bool mixer_play_music(Mixer *mixer, const char *path, SoundOptions options);
void mixer_stop_music(Mixer *mixer);

/* Call it after changing `faders`, `muted` or `paused`. */
void mixer_adjust(Mixer *mixer);

#endif
