/* A game's graphics and sound: its canvas, its assets and its audio.
 *
 * Creating it starts nothing. Fonts, pixels and the audio device are each opened when first needed,
 * so a run that uses none pays for none. What a script can learn from it is the same with a window
 * and without. Each thread may have its own, of which one at most is audible. */
#ifndef STANCE_MEDIA_H
#define STANCE_MEDIA_H

#include <stdint.h>

#include "append.h"
#include "gfx/canvas.h"
#include "stance.h"

typedef struct Media Media;

/* Unless `audible`, no real audio device is opened. NULL when memory runs out. */
Media *media_open(bool audible);

/* For media_bindings_open: the host that reads and watches the files. */
void media_use_host(Media *media, stance_host *host);

/* Call it after destroying the host, and before destroying the renderer. */
void media_close(Media *media);

Canvas *media_canvas(Media *media);
struct Mixer *media_mixer(Media *media);

/* Call after stance_watch, to reload edited assets. True if one loaded; it may have been missing or
 * broken before, so a script that failed is worth retrying. `report`, which may be NULL, is called
 * for each file, with a NULL `error` if the file loaded. */
typedef void MediaReport(void *context, const char *path, const char *error);
bool media_poll(Media *media, MediaReport *report, void *context);

/* Picking an entity, by its number, with the mouse. Bounds are in window points, and are known only
 * for a frame drawn with tracking on. */
void media_track_bounds(Media *media, bool on);
/* For `gfx`: attributes everything drawn since the last call to `entity`. */
void media_credit_drawing(Media *media, uint64_t entity);
/* The entity that drew at a point, or 0. Smaller ones are preferred, so a backdrop does not win. */
uint64_t media_entity_at(Media *media, Point window);
bool media_entity_bounds(Media *media, uint64_t entity, Box *window);

/* While muted nothing is heard, and sounds that do not loop are dropped. Music and loops still
 * start and stop, so that the right ones are heard afterwards. */
void media_mute(Media *media, bool muted);

/* Pauses or resumes all sound. */
void media_pause(Media *media, bool paused);

/* Call on a load, since the entities that would have stopped the loops are gone. Other sounds end
 * by themselves, and music plays on. */
void media_stop_loops(Media *media);

/* For a rewind: the first saves which loops and music are playing; the second plays exactly
 * those. */
void media_note_loops(const Media *media, Buffer *loops);
void media_recall_loops(Media *media, const Buffer *loops);

#endif
