/* Decodes a PNG, JPEG or BMP through SDL_image, and makes up for what that gets wrong in silence:
 * a file either looks as it does in a browser, or is refused with a reason. */
#ifndef STANCE_IMAGE_FILE_H
#define STANCE_IMAGE_FILE_H

#include "assets/asset_bytes.h"

/* ARGB8888, with the colour multiplied by alpha. It may change the bytes. */
SDL_Surface *image_file_decode(AssetBytes *bytes, AssetError *error);

#endif
