/* The inspector on a screen: its draw list, and what the mouse and the keyboard do to it. Points
 * are in the draw list's units. */
#ifndef STANCE_INSPECTOR_VIEW_H
#define STANCE_INSPECTOR_VIEW_H

#include "inspector/inspector.h"

/* Makes the inspector's draw list afresh. */
void inspector_lay_out(Inspector *inspector, Box area);

void inspector_point(Inspector *inspector, Point pointer);
void inspector_press(Inspector *inspector);
void inspector_release(Inspector *inspector);
void inspector_wheel(Inspector *inspector, double notches);

/* These act on the focused text box. Leaving it applies a number that was typed. */
void inspector_leave(Inspector *inspector);
void inspector_type(Inspector *inspector, const char *text);
void inspector_key(Inspector *inspector, stance_debug_key key);

#endif
