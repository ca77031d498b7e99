#include "player/media/media.h"

#include <stdlib.h>

#include "player/media/mixer.h"
#include "player/media/pen.h"

struct Media {
    Assets assets;
    Mixer mixer;
    Canvas *canvas;
};

Media *media_create(const char *folder, bool audible) {
    Media *media = calloc(1, sizeof *media);
    if (!media) return NULL;
    mixer_init(&media->mixer, &media->assets, audible);
    media->canvas = canvas_create(&media->assets);
    if (media->canvas && assets_init(&media->assets, folder)) return media;
    media_destroy(media);
    return NULL;
}

void media_destroy(Media *media) {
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

void media_stop_sounds(Media *media) {
    mixer_stop(&media->mixer, NULL);
    mixer_stop_music(&media->mixer);
}
