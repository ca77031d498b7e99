/* What the panes share: their widgets, and what a click on one means. */
#ifndef STANCE_PANES_H
#define STANCE_PANES_H

#include "inspector/inspector.h"

enum { ROW = 20, BAR = 28, CONTROL = 22, PAD = 8, GAP = 4, GUTTER = 14, SMALL_ROW = 15, METER = 4 };

/* Each comment says what a hit region's `number` and `text` hold for that action. */
typedef enum PaneAction {
    ACTION_SCROLL = 1, /* the pane; only the wheel does it */
    ACTION_DRAG,       /* the pane */
    ACTION_TAB,        /* the pane */
    ACTION_PAGE,       /* the pane */
    ACTION_FOCUS,      /* the text box */
    ACTION_CLEAR,      /* the text box */
    ACTION_PICK,       /* the entity's number */
    ACTION_PAUSE,
    ACTION_CLOSE,
    ACTION_RESET_PROFILE,
    ACTION_SELECT, /* the state's path */
    ACTION_FOLD,   /* the state's path */
    ACTION_FOLD_ALL,
    ACTION_RULES,
    ACTION_FOLLOW,
    ACTION_FORCE,             /* the state's path */
    ACTION_BREAK_ON_ENTRY,    /* the entity's number or 0, and the state's path */
    ACTION_BREAK_ON_EVENT,    /* the event */
    ACTION_BREAK_ON_CHANGE,   /* the field's path */
    ACTION_REMOVE_BREAKPOINT, /* its index */
    ACTION_REWIND,            /* the moment */
    ACTION_STEP_FILTER,       /* the kind */
    ACTION_SHOW_WORLD,        /* 1 to show `world`, 0 for `self` */
    ACTION_OPEN_TABLE,        /* the field's path */
    ACTION_CHANGE,            /* the field's path */
    ACTION_SEND               /* the event, or nothing for the one typed */
} PaneAction;

/* Each makes a pane within `area`. */
void entities_pane(Inspector *inspector, Box area);
void chart_pane(Inspector *inspector, Box area);
void steps_pane(Inspector *inspector, Box area);
void fields_pane(Inspector *inspector, Box area);
void timers_pane(Inspector *inspector, Box area);
void rules_pane(Inspector *inspector, Box area);
void send_pane(Inspector *inspector, Box area);
void log_pane(Inspector *inspector, Box area);
void profile_pane(Inspector *inspector, Box area);

/* rules_pane.c: a `when` rule's last result, as a coloured dot at the left of `box`, and as
 * text. */
void verdict_dot(Inspector *inspector, Box box, const SummaryRule *rule);
const char *verdict_text(Inspector *inspector, stance_when standing);

/* ---- widgets.c ------------------------------------------------------------------------------ */

/* Formats into the inspector's scratch buffer. The result is valid until the buffer's next use. */
const char *pane_format(Inspector *inspector, const char *format, ...) PRINTF_LIKE(2, 3);

/* A button fills its region, and is tinted with `tint` if that is a colour. widget_button_right's
 * is cut off the right of `row`. */
void widget_button(Inspector *inspector, HitRegion hit, const char *label, Color tint);
void widget_button_right(Inspector *inspector, Box *row, HitRegion hit, const char *label,
                         Color tint);
double widget_button_width(Inspector *inspector, const char *label);

/* One of several choices, cut off the left of `row`. */
void widget_tab(Inspector *inspector, Box *row, HitRegion hit, const char *label, bool chosen);

/* A word on a tinted pill, cut off the left of `row` unless that has no room for all of it. */
void widget_badge(Inspector *inspector, Box *row, const char *label, Color color);

/* A thin bar across the middle of `row`, of which a share from 0 to 1 is filled. */
void widget_meter(Inspector *inspector, Box row, double share, Color color);

/* Says in the footer what the pointer is on. */
void pane_set_hint(Inspector *inspector, const char *text);

/* A breakpoint's dot, in a gutter cut off the left of `row`. One that is not set shows only while
 * the pointer is on the row. */
void widget_gutter(Inspector *inspector, Box *row, PaneAction action, BreakpointKey key);

/* "file:line" at the right of `row`; the line alone, or nothing, where room is short. */
void widget_place(Inspector *inspector, Box row, Color color, const char *place);

/* A box to type in. */
void widget_text_box(Inspector *inspector, Box box, TextBox which, const char *hint);

/* A scrolling list. Between begin and end, lay the content out from the top of `content`. */
typedef struct ScrollArea {
    Pane pane;
    Box box, content, outer_clip;
} ScrollArea;

ScrollArea scroll_area_begin(Inspector *inspector, Pane pane, Box box);
void scroll_area_end(Inspector *inspector, const ScrollArea *list, double height);

/* The next row of a list, which moves `content` down. */
Box next_row(Box *content, double height);
void widget_heading(Inspector *inspector, Box *content, const char *text);
void widget_hint(Inspector *inspector, Box *content, const char *text);

Box scroll_thumb(const Scroll *scroll);
void scroll_to(Scroll *scroll, double offset);

#endif
