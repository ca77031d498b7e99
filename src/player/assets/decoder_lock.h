/* SDL_image, SDL_ttf and SDL_mixer keep global state. This lock lets games on several threads use
 * them: hold it to start or stop one, and to open or close an image, a font or a sound. An open
 * font or image belongs to one thread, and needs no lock. The lock is recursive. */
#ifndef STANCE_DECODER_LOCK_H
#define STANCE_DECODER_LOCK_H

void decoders_lock(void);
void decoders_unlock(void);

#endif
