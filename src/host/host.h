/* A host: a core, its scripts and its files. What the files of src/host share. */
#ifndef STANCE_HOST_HOST_H
#define STANCE_HOST_HOST_H

#include "core/core.h"
#include "runtime.h"
#include "stance.h"
#include "stance_tools.h"

typedef struct Loader Loader; /* the game's files, and what was made of them */
typedef struct Saver Saver;   /* buffers for saves */

struct stance_host {
    Core core;
    Runtime *runtime;
    Loader *loader;
    Saver *saver;
    Memory memory;
    stance_config config; /* with the defaults filled in */
    char error[FAULT_SIZE];
};

/* Keeps the words for stance_error, and returns `status`. */
stance_status stance_host_fail(stance_host *host, stance_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

void stance_host_log(stance_host *host, stance_level level, const char *text);

/* These go round every function marked [outside] that may run scripts. The first refuses a NULL or
 * busy host in the name of `function`, and ends the loans of tables. The second returns `status`,
 * or if that is STANCE_OK and a callback failed in between, STANCE_SCRIPT_ERROR. */
stance_status stance_host_begin(stance_host *host, const char *function);
stance_status stance_host_end(stance_host *host, stance_status status);

/* After a good reload or a restore: old failures are past, and may be reported anew. */
void stance_host_forget_faults(stance_host *host);

/* Creating returns NULL when memory runs out. Destroying allows NULL, and comes before the core's
 * and the runtime's. */
Loader *stance_loader_create(stance_host *host);
void stance_loader_destroy(Loader *loader);

/* A line of a script as it was loaded, without its line end. False if there is no such line. */
bool stance_loader_source_line(const Loader *loader, Place place, Text *line);

/* A hash of the scripts now playing. */
uint64_t stance_loader_fingerprint(const Loader *loader);

/* Frees `saver`, which is made on first use. */
void stance_saver_destroy(stance_host *host);

#endif
