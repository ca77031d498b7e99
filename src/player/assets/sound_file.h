/* Detects a truncated sound file, which the decoders would partly play without an error. A file
 * also looks truncated while an editor is still saving it. */
#ifndef STANCE_SOUND_FILE_H
#define STANCE_SOUND_FILE_H

#include "assets/asset_bytes.h"

/* False for a format that it does not know. An MP3 that does not state its length, and is cut
 * exactly between two frames, cannot be told from a whole one. */
bool sound_file_is_cut(const AssetBytes *bytes);

#endif
