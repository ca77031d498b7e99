/* Decodes a PNG, JPEG or BMP through SDL_image, and corrects its silent mistakes: a file either
 * looks as it does in a browser, or is rejected with an error message. */
#ifndef STANCE_IMAGE_FILE_H
#define STANCE_IMAGE_FILE_H

#include "assets/asset_bytes.h"

/* ARGB8888, with the colour multiplied by alpha. It may change the bytes. */
SDL_Surface *image_file_decode(AssetBytes *bytes, AssetError *error);

#endif
