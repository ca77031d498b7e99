/* The fonts that every game has. */
#ifndef STANCE_TYPEFACE_H
#define STANCE_TYPEFACE_H

typedef enum Typeface { TYPEFACE_SANS, TYPEFACE_BOLD, TYPEFACE_MONO, TYPEFACE_COUNT } Typeface;

#endif
