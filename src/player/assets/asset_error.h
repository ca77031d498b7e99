/* Why something failed, in words for the designer. */
#ifndef STANCE_ASSET_ERROR_H
#define STANCE_ASSET_ERROR_H

#include <SDL.h>

typedef struct AssetError {
    char text[1024];
} AssetError;

#define SET_ASSET_ERROR(error, ...) SDL_snprintf((error)->text, sizeof(error)->text, __VA_ARGS__)

#endif
