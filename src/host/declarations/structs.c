#include "declarations/structs.h"

#include "declarations/c_types.h"
#include "declarations/globals.h"
#include "declarations/struct_proxy.h"
#include "diagnostics/lexer.h"
#include "marshalling.h"

static void free_struct(Memory *memory, BoundStruct *bound) {
    LIST_FREE(memory, bound->members);
    LIST_FREE(memory, bound->machines);
    stance_memory_free(memory, bound, 1, sizeof *bound);
}

void stance_structs_free(stance_host *host) {
    Declarations *declarations = &host->declarations;
    for (size_t i = 0; i < declarations->structs.count; i++) {
        free_struct(&host->memory, declarations->structs.items[i]);
    }
    LIST_FREE(&host->memory, declarations->structs);
    stance_buffer_free(&declarations->member_text);
}

static BoundStruct *struct_named(const stance_host *host, const char *name) {
    for (size_t i = 0; i < host->declarations.structs.count; i++) {
        BoundStruct *bound = host->declarations.structs.items[i];
        if (strcmp(bound->name, name) == 0) return bound;
    }
    return NULL;
}

/* NULL when memory runs out. */
static const char *keep_name(stance_host *host, const char *name) {
    Symbol symbol = stance_core_symbol(&host->core, name);
    return symbol ? core_text(&host->core, symbol) : NULL;
}

/* ---- Binding -------------------------------------------------------------------------------- */

/* Whether the names are equal, or one contains the other, as "rect" contains "rect.x". */
static bool names_collide(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return (!*a && (!*b || *b == '.')) || (!*b && *a == '.');
}

/* What is wrong with the member at `index`, or NULL. */
static const char *flaw_of(const stance_member *members, size_t index) {
    const stance_member *member = &members[index];
    if (!member->name || !stance_lexer_is_dotted_name(member->name)) {
        return "has no name that a script could write; give it one with STANCE_MEMBER_AS";
    }
    const unsigned flags = STANCE_READ_ONLY | STANCE_SEEN_FLOATING | STANCE_SEEN_OTHER;
    const CType *type = stance_c_type_of(member->type & ~flags);
    if (!type) return "has no stance_c_type";
    if (member->size == 0 || (type->size && type->size != member->size)) {
        return "is not of the size of the type given for it";
    }
    if (member->type & (type->is_floating ? STANCE_SEEN_OTHER : STANCE_SEEN_FLOATING)) {
        return "is not of the type given for it: one is floating-point, and the other is not";
    }
    for (size_t i = 0; i < index; i++) {
        if (names_collide(members[i].name, member->name)) return "shares its name with another";
    }
    return NULL;
}

static stance_status copy_members(stance_host *host, const char *function, const char *name,
                                  const stance_member *members, size_t count, BoundMembers *copy) {
    if (!LIST_RESERVE(&host->memory, *copy, count)) return stance_host_fail_memory(host, function);
    for (size_t i = 0; i < count; i++) {
        const stance_member *given = &members[i];
        const char *flaw = flaw_of(members, i);
        if (flaw) {
            return stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: member '%s' of '%s' %s",
                                    function, given->name ? given->name : "", name, flaw);
        }
        BoundMember member = {.name = keep_name(host, given->name),
                              .offset = given->offset,
                              .size = given->size,
                              .type = (stance_c_type)(given->type & C_TYPE_MASK)};
        if (!member.name) return stance_host_fail_memory(host, function);
        member.is_read_only = (given->type & STANCE_READ_ONLY) || member.type == STANCE_C_STRING;
        copy->items[copy->count++] = member;
    }
    return STANCE_OK;
}

typedef struct BindRequest {
    BoundStruct *bound;
    BoundMembers members;
    bool is_bound;
} BindRequest;

static void show_to_scripts(lua_State *lua, void *context) {
    BindRequest *request = context;
    if (!stance_globals_push_earlier(lua, request->bound->name)) return;
    bool is_new = lua_isnil(lua, -1);
    if (is_new) stance_struct_proxy_push(lua, request->bound);
    /* An existing proxy is updated in place, since a script may keep it in a local. */
    if (!stance_struct_proxy_fill(lua, request->bound, &request->members)) return;
    if (is_new) stance_globals_put(lua, request->bound->name);
    request->is_bound = true;
}

/* The struct is added to the list at once, since Lua may point to it even if binding fails. */
static BoundStruct *add_struct(stance_host *host, const char *name) {
    const char *kept = keep_name(host, name);
    BoundStruct *bound = kept ? stance_memory_new(&host->memory, 1, sizeof *bound) : NULL;
    if (!bound) return NULL;
    bound->name = kept;
    if (LIST_APPEND(&host->memory, host->declarations.structs, bound)) return bound;
    free_struct(&host->memory, bound);
    return NULL;
}

stance_status stance_bind(stance_host *host, const char *name, const stance_member *members,
                          size_t count) {
    stance_status status = stance_globals_check_name(host, __func__, name);
    if (status != STANCE_OK) return status;
    if (!members || !count) {
        return stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: '%s' has no members", __func__,
                                name);
    }
    BindRequest request = {.bound = struct_named(host, name)};
    if (!request.bound) request.bound = add_struct(host, name);
    if (!request.bound) return stance_host_fail_memory(host, __func__);
    status = copy_members(host, __func__, name, members, count, &request.members);
    if (status == STANCE_OK)
        status = stance_host_protect(host, __func__, show_to_scripts, &request);
    if (!request.is_bound) {
        LIST_FREE(&host->memory, request.members);
        return status == STANCE_OK ? stance_globals_refuse_taken(host, __func__, name) : status;
    }
    LIST_FREE(&host->memory, request.bound->members);
    request.bound->members = request.members;
    host->declarations.are_published = host->declarations.have_changed = true;
    return STANCE_OK;
}

stance_status stance_bind_only(stance_host *host, const char *name, const char *machine) {
    stance_status status = stance_globals_check_name(host, __func__, name);
    if (status != STANCE_OK) return status;
    if (!machine) return stance_host_fail_null(host, __func__, "machine");
    BoundStruct *bound = struct_named(host, name);
    if (!bound || !bound->members.count) {
        return stance_host_fail(host, STANCE_NOT_FOUND,
                                "%s: nothing is bound as '%s'; call stance_bind first", __func__,
                                name);
    }
    Symbol symbol = stance_core_symbol(&host->core, machine);
    for (size_t i = 0; i < bound->machines.count; i++) {
        if (bound->machines.items[i] == symbol) return STANCE_OK;
    }
    if (!symbol || !LIST_APPEND(&host->memory, bound->machines, symbol)) {
        return stance_host_fail_memory(host, __func__);
    }
    host->declarations.have_changed = true;
    return STANCE_OK;
}

/* ---- For tools ------------------------------------------------------------------------------ */

static const BoundMember *member_at(const stance_host *host, int index, const BoundStruct **bound) {
    size_t left = (size_t)index;
    for (size_t i = 0; index >= 0 && i < host->declarations.structs.count; i++) {
        *bound = host->declarations.structs.items[i];
        if (left < (*bound)->members.count) return &(*bound)->members.items[left];
        left -= (*bound)->members.count;
    }
    return NULL;
}

const stance_member_info *stance_member_at(stance_host *host, int member) {
    const BoundStruct *bound = NULL;
    const BoundMember *found = host ? member_at(host, member, &bound) : NULL;
    if (!found) return NULL;
    host->declarations.member_info = (stance_member_info){.binding = bound->name,
                                                          .name = found->name,
                                                          .type = found->type,
                                                          .read_only = found->is_read_only};
    return &host->declarations.member_info;
}

typedef struct FoundMember {
    stance_status status;
    const BoundStruct *bound;
    const BoundMember *member;
    char *at; /* NULL on failure */
} FoundMember;

static FoundMember find_member(stance_host *host, const char *function, stance_entity id,
                               int index) {
    FoundMember found = {.status = host ? STANCE_STALE : STANCE_BAD_ARGUMENT};
    const Entity *entity = host ? host_entity(host, function, id) : NULL;
    if (!entity) return found;
    found.member = member_at(host, index, &found.bound);
    if (!found.member) {
        found.status = stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: there is no member %d",
                                        function, index);
        return found;
    }
    char *start = struct_of(found.bound, entity);
    if (start) {
        found.at = start + found.member->offset;
        return found;
    }
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    stance_host_explain_no_user(host, entity, found.bound->name, &why);
    found.status = stance_host_fail(host, STANCE_NOT_FOUND, "%s: %s", function, buffer);
    return found;
}

stance_status stance_member_get(stance_host *host, stance_entity entity, int member,
                                stance_value *value) {
    if (!value) return host ? stance_host_fail_null(host, __func__, "value") : STANCE_BAD_ARGUMENT;
    *value = stance_nil();
    FoundMember found = find_member(host, __func__, entity, member);
    if (!found.at) return found.status;
    stance_value read = stance_c_read(found.member->type, found.at, found.member->size);
    if (read.type == STANCE_ENTITY && !core_entity(&host->core, read.as.entity)) return STANCE_OK;
    if (found.member->type == STANCE_C_CHARS) { /* a full array has no NUL */
        Buffer *text = &host->declarations.member_text;
        *text = (Buffer){.bytes = text->bytes, .capacity = text->capacity, .memory = &host->memory};
        stance_write_bytes(text, read.as.string.text, read.as.string.length);
        stance_write_bytes(text, "", 1);
        if (text->no_memory) return stance_host_fail_memory(host, __func__);
        read.as.string.text = text->bytes;
    }
    *value = read;
    return STANCE_OK;
}

stance_status stance_member_set(stance_host *host, stance_entity entity, int member,
                                stance_value value) {
    stance_status status = host_check_change(host, __func__);
    if (status == STANCE_OK) status = stance_marshal_check(host, __func__, &value);
    if (status != STANCE_OK) return status;
    FoundMember found = find_member(host, __func__, entity, member);
    if (!found.at) return found.status;
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (found.member->is_read_only) {
        stance_text_add(&why, "is read-only");
    } else if (stance_c_write(found.member->type, found.at, found.member->size, &value, &why)) {
        return STANCE_OK;
    }
    return stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: %s.%s %s", __func__, found.bound->name,
                            found.member->name, buffer);
}
