/* Identifies the items of a list without relying on their index, which any edit may shift.
 *
 * An item's term has its index, for people to read, and then up to three keys of 16 hex digits: a
 * hash of its content and of its place among equal items, and hashes of its `id` and of its `name`
 * if those are unique in the list. `list` is a node of the graph or a part of a data file. */
#ifndef STANCE_LIST_ITEMS_H
#define STANCE_LIST_ITEMS_H

#include "names/load_graph.h"

/* False, with nothing pushed, if `index` is no item of the list. */
bool stance_list_items_push_term(LoadGraph *graph, int list, lua_Integer index);

/* The index of the item identified by the first matching key in `term`, or 0. */
lua_Integer stance_list_items_find(LoadGraph *graph, int list, Term term);

#endif
