/* The bytes that the host lends out after saving or encoding. */
#ifndef STANCE_HOST_SAVER_H
#define STANCE_HOST_SAVER_H

#include "core/bytes.h"
#include "host.h"

struct Saver {
    Writer save, storage;
};

/* The host's, made if need be. NULL when memory runs out. */
Saver *stance_saver_of(stance_host *host);

#endif
