#include "save/changed_locals.h"

#include "host.h"
#include "loader/loader.h"
#include "reload/locals.h"

typedef struct LocalsQuery {
    const Sources *sources;
    ChangedLocal found[MAX_LOCAL_REPORTS];
    size_t count;
} LocalsQuery;

static void ask(lua_State *lua, void *context) {
    LocalsQuery *query = context;
    query->count = stance_locals_changed(lua, query->sources, query->found, MAX_LOCAL_REPORTS);
}

size_t stance_changed_locals(stance_host *host, LocalReport reports[MAX_LOCAL_REPORTS]) {
    if (host_check_outside(host, __func__) != STANCE_OK) return 0;
    LocalsQuery query = {.sources = stance_loader_sources(host->loader)};
    (void)stance_runtime_protect(host->runtime, ask, &query);
    for (size_t i = 0; i < query.count; i++) {
        const ChangedLocal *local = &query.found[i];
        reports[i] = (LocalReport){local->name, core_text(&host->core, local->place.file),
                                   (int)local->place.line, local->is_inside};
    }
    return query.count;
}
