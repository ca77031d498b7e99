#include "bindings/media.h"

#include <stdlib.h>
#include <string.h>

#include "audio/mixer.h"
#include "gfx/pen.h"

struct Media {
    Assets assets;
    Mixer mixer;
    Canvas *canvas;
};

Media *media_open(bool audible) {
    Media *media = calloc(1, sizeof *media);
    if (!media) return NULL;
    mixer_init(&media->mixer, &media->assets, audible);
    media->canvas = canvas_create(&media->assets);
    if (media->canvas) return media;
    media_close(media);
    return NULL;
}

void media_use_host(Media *media, stance_host *host) {
    media->assets.host = host;
}

void media_close(Media *media) {
    if (!media) return;
    assets_free(&media->assets);
    mixer_close(&media->mixer);
    canvas_destroy(media->canvas);
    free(media);
}

Canvas *media_canvas(Media *media) {
    return media->canvas;
}

Mixer *media_mixer(Media *media) {
    return &media->mixer;
}

bool media_poll(Media *media, MediaReport *report, void *context) {
    return assets_poll(&media->assets, report, context);
}

void media_mute(Media *media, bool muted) {
    if (media->mixer.muted == muted) return;
    media->mixer.muted = muted;
    mixer_adjust(&media->mixer);
}

void media_pause(Media *media, bool paused) {
    if (media->mixer.paused == paused) return;
    media->mixer.paused = paused;
    mixer_adjust(&media->mixer);
}

void media_stop_loops(Media *media) {
    mixer_stop_loops(&media->mixer);
}

typedef struct SavedLoop {
    SoundOptions options;
    bool is_music;
} SavedLoop;

static void note_loop(const Voice *voice, bool is_music, Buffer *loops) {
    if (!voice->source || !voice->options.loop) return;
    buffer_add(loops, &(SavedLoop){voice->options, is_music}, sizeof(SavedLoop));
    buffer_add(loops, voice->path, strlen(voice->path) + 1);
}

void media_note_loops(const Media *media, Buffer *loops) {
    for (int i = 0; i < VOICE_COUNT; i++) note_loop(&media->mixer.voices[i], false, loops);
    note_loop(&media->mixer.music, true, loops);
}

void media_recall_loops(Media *media, const Buffer *loops) {
    bool has_music = false;
    mixer_stop(&media->mixer, NULL);
    for (size_t at = 0; at < loops->size;) {
        SavedLoop loop;
        memcpy(&loop, loops->bytes + at, sizeof loop);
        const char *path = loops->bytes + at + sizeof loop;
        at += sizeof loop + strlen(path) + 1;
        if (loop.is_music) {
            has_music = mixer_play_music(&media->mixer, path, loop.options);
        } else {
            mixer_play(&media->mixer, path, loop.options);
        }
    }
    if (!has_music) mixer_stop_music(&media->mixer);
}
