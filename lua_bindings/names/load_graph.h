/* The graph of what one load of the scripts made, as it stood when loading ended: every table,
 * function and chart item that a registered value or a file's result reaches.
 *
 * Each value is a node, numbered from 1 in no fixed order, with a shallow copy of what it held: its
 * *original*. Names are computed from the originals alone, so that the running game cannot change
 * them, and only when the first is needed. The graph is a Lua table, so that an error cannot leak
 * memory. */
#ifndef STANCE_LOAD_GRAPH_H
#define STANCE_LOAD_GRAPH_H

#include "names/declarations.h"
#include "names/name_syntax.h"
#include "runtime/runtime.h"

typedef enum GraphPart {
    GRAPH_NUMBERS = 1,  /* by value: its node, or 0 for one that is never looked into */
    GRAPH_VALUES,       /* by node */
    GRAPH_ORIGINALS,    /* by node: fields, upvalues by name, or user values */
    GRAPH_METATABLES,   /* by node */
    GRAPH_ROOTS,        /* by a root's term: its value, or false if it is ambiguous */
    GRAPH_DECLARATIONS, /* by a file's path */
    GRAPH_ROOT_TERMS,   /* by node: its roots, as a name */
    GRAPH_STEPS,        /* by node: the term, the index or the key that leads to it from `parent` */
    GRAPH_LISTS,        /* by list: see list_items.c */
    GRAPH_NAMES,        /* by value: a cache of names */
    GRAPH_FOUND,        /* by name: a cache of values */
    GRAPH_ORPHANS,      /* by name: values of earlier loads that lasting data still holds */
    GRAPH_STATE,        /* a GraphState, whose user value is its array of nodes */
    GRAPH_LIBRARY_GLOBALS,
    GRAPH_PARTS = GRAPH_LIBRARY_GLOBALS
} GraphPart;

typedef enum NodeFlag {
    NODE_REGISTERED = 1 << 0,
    NODE_FUNCTION = 1 << 1,
    NODE_METATABLE = 1 << 2,
    NODE_CLASS = 1 << 3,
    NODE_ENTRY = 1 << 4,      /* has a name only while it is unchanged */
    NODE_CHART_ITEM = 1 << 5, /* or any other userdata */
    NODE_ROOT = 1 << 6,
    NODE_UPVALUE = 1 << 7,    /* a function holds it */
    NODE_PARTIAL = 1 << 8,    /* it holds plain data that was too large to record */
    NODE_CHART_BODY = 1 << 9, /* a chart item's table, which is its own original */
    NODE_CODE = NODE_REGISTERED | NODE_FUNCTION | NODE_METATABLE | NODE_CLASS
} NodeFlag;

typedef struct GraphNode {
    uint64_t hash; /* of its content, if the last visit was for that */
    uint32_t parent;
    uint32_t rank;       /* in the order in which nodes got their paths; 0 if it has none */
    uint32_t checked;    /* the `look` for which `has_changed` is valid */
    uint32_t visit, via; /* the last search to reach it, and from which node */
    uint16_t flags;
    uint8_t depth;   /* 0 if it has a root */
    uint8_t holders; /* the fields of other tables that hold it, counted up to 2 */
    bool has_changed;
} GraphNode;

typedef struct GraphState {
    GraphNode *nodes; /* from 1. It moves when a node is added */
    uint32_t count, capacity;
    uint32_t with_paths;  /* nodes up to this one have been given their paths */
    bool has_first_paths; /* the nodes reachable without going through a chart have paths */
    uint32_t visits;
    bool is_recorded;
} GraphState;

/* A graph whose parts lie on the stack. */
typedef struct LoadGraph {
    lua_State *lua;
    int table; /* a stack index; part n is at `table` + n */
    GraphState *state;
} LoadGraph;

/* Pushes an empty graph. */
void stance_graph_push_new(lua_State *lua);

/* Opens the graph on top of the stack. When done, set the stack's top back below `table`. */
LoadGraph stance_graph_open(lua_State *lua);

static inline int graph_part(const LoadGraph *graph, GraphPart part) {
    return graph->table + (int)part;
}

static inline int graph_push(const LoadGraph *graph, GraphPart part, uint32_t node) {
    return lua_rawgeti(graph->lua, graph_part(graph, part), node);
}

static inline GraphNode *graph_node(const LoadGraph *graph, uint32_t node) {
    return &graph->state->nodes[node];
}

/* The node of the value at `index`, or 0. */
uint32_t stance_graph_find(const LoadGraph *graph, int index);

/* Pushes what a node or a part of a data file held when loading ended, as a table, or returns
 * false. */
bool stance_graph_push_original(const LoadGraph *graph, int index);

/* Pushes the value of upvalue `number`, and returns its name: "" for one that is not part of the
 * game, NULL past the last. */
const char *stance_graph_push_upvalue(lua_State *lua, int function, int number);

/* Pushes the declarations of the file that a function is written in, and fills in `info`. False,
 * with nothing pushed, if there are none. */
bool stance_graph_push_declarations(const LoadGraph *graph, int function, lua_Debug *info);

/* Counts a list's items, up to its first nil. */
lua_Integer stance_graph_count_items(lua_State *lua, int table);

/* Pushes the list of a table's keys, which are strings with no NUL, in bytewise order. */
void stance_graph_push_sorted_keys(lua_State *lua, int table);

/* ---- fill_graph.c --------------------------------------------------------------------------- */

/* Records all that the roots reach and that is not yet in the graph. `late_path` is NULL, or the
 * library that has run since the first time. */
void stance_graph_record(LoadGraph *graph, const char *late_path);

/* ---- classes.c ------------------------------------------------------------------------------ */

/* Marks the classes among the nodes from `first` on, which have just been recorded. They and the
 * metatables join ANCHOR_REGISTERED_NAMES, so that `data` shares them and does not copy them. */
void stance_graph_find_classes(const LoadGraph *graph, uint32_t first);

/* ---- paths.c -------------------------------------------------------------------------------- */

/* Gives each node that can have one its best path. */
void stance_graph_assign_paths(LoadGraph *graph);

/* The same, but it may skip the nodes inside charts, which are the majority and seldom need
 * names. */
void stance_graph_assign_first_paths(LoadGraph *graph);

/* ---- spell_name.c --------------------------------------------------------------------------- */

/* Pushes the name of a node or of a part of a data file. False if it has none. */
bool stance_graph_push_name(LoadGraph *graph, int index);

/* ---- follow_name.c -------------------------------------------------------------------------- */

/* Pushes the value that a name refers to. False unless exactly one matches. See
 * stance_names_find. */
bool stance_graph_follow_name(LoadGraph *graph, const char *name, bool *ran_files);

/* ---- changes.c ------------------------------------------------------------------------------ */

/* Whether a table, a table within it, or a closure's own upvalues have changed since loading. The
 * answer is cached while `look` stays the same. */
bool stance_graph_has_changed(LoadGraph *graph, uint32_t node, uint32_t look);

/* Pushes the name of an upvalue that makes a closure count as changed. */
void stance_graph_push_changed_upvalue(LoadGraph *graph, uint32_t node, uint32_t look);

void stance_graph_plan_undo(LoadGraph *graph, uint32_t node, uint32_t look, int overwrites);

#endif
