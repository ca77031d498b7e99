/* A decoder's input, and its error message, which is worded for the designer. */
#ifndef STANCE_ASSET_BYTES_H
#define STANCE_ASSET_BYTES_H

#include <SDL.h>
#include <stdbool.h>

#include "text.h"

typedef struct AssetBytes {
    Uint8 *data; /* from malloc */
    size_t size;
} AssetBytes;

typedef struct AssetError {
    char text[MESSAGE_SIZE];
} AssetError;

#define SET_ASSET_ERROR(error, ...) SDL_snprintf((error)->text, sizeof(error)->text, __VA_ARGS__)

#endif
