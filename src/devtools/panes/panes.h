/* What the panes share: the widgets that they are made of, and what a click on one means. */
#ifndef STANCE_VIEW_H
#define STANCE_VIEW_H

#include "inspector/inspector.h"

#define VIEW_RAISED ((Color){0.16f, 0.175f, 0.225f, 1})
#define VIEW_HOVER ((Color){1, 1, 1, 0.06f})
#define VIEW_FAINT ((Color){0.47f, 0.51f, 0.59f, 1})

enum { ROW = 20, BAR = 28, CONTROL = 22, PAD = 8, GAP = 4 };

/* With what a spot's `number` and `text` hold for it. */
typedef enum Action {
    ACTION_SCROLL = 1, /* the pane; only the wheel does it */
    ACTION_DRAG,       /* the pane */
    ACTION_TAB,        /* the pane */
    ACTION_FOCUS,      /* the line */
    ACTION_CLEAR,      /* the line */
    ACTION_PICK,       /* the entity's number */
    ACTION_PAUSE,
    ACTION_CLOSE,
    ACTION_SELECT, /* the state's path */
    ACTION_FOLD,   /* the state's path */
    ACTION_FOLD_ALL,
    ACTION_RULES,
    ACTION_FOLLOW,
    ACTION_FORCE,       /* the state's path */
    ACTION_STOP,        /* the entity's number or 0, and the state's path */
    ACTION_REMOVE_STOP, /* its place */
    ACTION_LEAST_ENTRY, /* the kind */
    ACTION_SHOW_WORLD,  /* whether to */
    ACTION_OPEN_TABLE,  /* the field's path */
    ACTION_CHANGE,      /* the field's path */
    ACTION_SEND         /* the event, or nothing for the one typed */
} Action;

/* Each makes a pane within `area`. */
void view_entities(Inspector *inspector, Box area);
void view_chart(Inspector *inspector, Box area);
void view_steps(Inspector *inspector, Box area);
void view_fields(Inspector *inspector, Box area);
void view_waits(Inspector *inspector, Box area);
void view_rules(Inspector *inspector, Box area);
void view_send(Inspector *inspector, Box area);

/* ---- widgets.c ------------------------------------------------------------------------------ */

/* Formats into the inspector's scratch buffer. It lasts until that is used again. */
const char *view_say(Inspector *inspector, const char *format, ...) PRINTF_LIKE(2, 3);

/* A button fills its spot, and is tinted with `tint` if that is a colour. The second is cut off the
 * right of `row`. */
void view_button(Inspector *inspector, HitRegion hit, const char *label, Color tint);
void view_button_right(Inspector *inspector, Box *row, HitRegion hit, const char *label,
                       Color tint);
double view_button_width(Inspector *inspector, const char *label);

/* One of several choices, cut off the left of `row`. */
void view_tab(Inspector *inspector, Box *row, HitRegion hit, const char *label, bool chosen);

/* A line to type in. */
void view_line(Inspector *inspector, Box box, Line line, const char *hint);

/* A well that scrolls. Between the two, lay the content out from `content`'s top. */
typedef struct Well {
    Pane pane;
    Box box, content, outer_clip;
} Well;

Well view_begin_well(Inspector *inspector, Pane pane, Box box);
void view_end_well(Inspector *inspector, const Well *well, double height);

/* The next row of a well, which moves `content` down. */
Box view_next_row(Box *content, double height);
void view_heading(Inspector *inspector, Box *content, const char *text);
void view_hint(Inspector *inspector, Box *content, const char *text);

Box scroll_thumb(const Scroll *scroll);
void scroll_to(Scroll *scroll, double offset);

#endif
