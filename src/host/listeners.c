#include "listeners.h"

static Listener *find(Listeners *listeners, Listener wanted) {
    for (size_t i = 0; i < listeners->list.count; i++) {
        Listener *listener = &listeners->list.items[i];
        bool is_same = listener->function == wanted.function && listener->context == wanted.context;
        if (listener->is_replaceable ? wanted.is_replaceable : is_same && !wanted.is_replaceable) {
            return listener;
        }
    }
    return NULL;
}

static void drop_removed(Listeners *listeners) {
    if (listeners->is_calling || !listeners->has_removed) return;
    listeners->has_removed = false;
    size_t kept = 0;
    for (size_t i = 0; i < listeners->list.count; i++) {
        Listener listener = listeners->list.items[i];
        if (listener.function) listeners->list.items[kept++] = listener;
    }
    listeners->list.count = kept;
}

bool stance_listeners_put(Listeners *listeners, Memory *memory, Listener listener) {
    Listener *earlier = find(listeners, listener);
    if (!earlier) return LIST_APPEND(memory, listeners->list, listener);
    *earlier = listener;
    return true;
}

void stance_listeners_remove(Listeners *listeners, Listener listener) {
    Listener *found = find(listeners, listener);
    if (!found) return;
    found->function = NULL;
    listeners->has_removed = true;
    drop_removed(listeners);
}

void stance_listeners_call(Listeners *listeners, void (*call)(Listener listener, const void *news),
                           const void *news) {
    bool was_calling = listeners->is_calling;
    listeners->is_calling = true;
    for (size_t i = 0, count = listeners->list.count; i < count; i++) {
        if (listeners->list.items[i].function) call(listeners->list.items[i], news);
    }
    listeners->is_calling = was_calling;
    drop_removed(listeners);
}
