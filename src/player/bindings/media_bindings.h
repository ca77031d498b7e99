/* The globals `gfx` and `audio`. */
#ifndef STANCE_MEDIA_BINDINGS_H
#define STANCE_MEDIA_BINDINGS_H

#include "bindings/media.h"
#include "stance.h"

/* Call it before loading. `media` must outlive the host, and serves only that one. False when
 * memory runs out. */
bool media_bindings_open(stance_host *host, Media *media);

#endif
