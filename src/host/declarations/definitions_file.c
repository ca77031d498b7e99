#include "declarations/definitions_file.h"

#include <stdlib.h>

#include "declarations/c_types.h"
#include "declarations/signature.h"
#include "declarations/structs.h"
#include "hash.h"

#define MARKER "--stance "

/* ---- Writing -------------------------------------------------------------------------------- */

static void add(Buffer *out, const char *text) {
    stance_write_bytes(out, text, strlen(text));
}

static void print(Buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

static void print(Buffer *out, const char *format, ...) {
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    add(out, buffer);
}

static bool starts_alike(const char *a, const char *b, size_t length) {
    return strncmp(a, b, length) == 0;
}

/* The globals, functions first, as one list. NULL past the last. */
static const char *global_at(const stance_host *host, size_t index) {
    const Declarations *all = &host->declarations;
    if (index < all->names.count) return core_text(&host->core, all->names.items[index].name);
    index -= all->names.count;
    return index < all->structs.count ? all->structs.items[index]->name : NULL;
}

/* Declares the parent tables of a dotted name, except those already declared for an earlier
 * name. */
static void write_groups(Buffer *out, const stance_host *host, size_t index) {
    const char *name = global_at(host, index);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = (size_t)(dot - name), first = 0;
        while (!starts_alike(global_at(host, first), name, length + 1)) first++;
        if (first == index) print(out, "%.*s = {}\n\n", (int)length, name);
    }
}

static const char *editor_type(ScriptType type) {
    return type == SCRIPT_ENTITY ? "Entity" : stance_script_type_name(type);
}

static void write_function(Buffer *out, const char *name, const char *signature_text) {
    Signature signature = {.takes_more = true, .result_count = 1};
    char unused[1];
    Text why = stance_text_over(unused, sizeof unused);
    if (*signature_text) (void)stance_signature_parse(signature_text, &signature, &why);
    if (signature.comment) {
        add(out, "--- ");
        add(out, signature.comment);
        add(out, "\n");
    }
    for (int i = 0; i < signature.parameter_count; i++) {
        const Parameter *parameter = &signature.parameters[i];
        print(out, "---@param %.*s%s %s\n", parameter->name_length, parameter->name,
              parameter->is_optional ? "?" : "", editor_type(parameter->type));
    }
    if (signature.takes_more) add(out, "---@param ... any\n");
    for (int i = 0; i < signature.result_count; i++) {
        const Parameter *result = &signature.results[i];
        print(out, "---@return %s%s%s\n", editor_type(result->type), result->is_optional ? "?" : "",
              *signature_text ? "" : " ...");
    }
    print(out, "function %s(", name);
    for (int i = 0; i < signature.parameter_count; i++) {
        const Parameter *parameter = &signature.parameters[i];
        print(out, "%s%.*s", i ? ", " : "", parameter->name_length, parameter->name);
    }
    if (signature.takes_more) add(out, signature.parameter_count ? ", ..." : "...");
    add(out, ") end\n\n");
}

/* Whether member `index` is the first whose name starts with these `length` bytes. */
static bool is_first_with(const BoundStruct *bound, size_t index, size_t length) {
    const BoundMember *members = bound->members.items;
    size_t first = 0;
    while (!starts_alike(members[first].name, members[index].name, length)) first++;
    return first == index;
}

/* Writes the class of the nested part whose path, including the final dot, is the first `length`
 * bytes of `path`. */
static void write_class(Buffer *out, const BoundStruct *bound, const char *path, size_t length) {
    print(out, "---@class c.%s%s%.*s\n", bound->name, length ? "." : "",
          (int)(length ? length - 1 : 0), path);
    for (size_t i = 0; i < bound->members.count; i++) {
        const BoundMember *member = &bound->members.items[i];
        if (!starts_alike(member->name, path, length)) continue;
        const char *rest = member->name + length;
        size_t part = strcspn(rest, ".");
        const CType *type = stance_c_type_of(member->type);
        if (!rest[part]) {
            print(out, "---@field %s %s C type: %s.%s\n", rest, type->script_type, type->name,
                  member->is_read_only ? " Read-only." : "");
        } else if (is_first_with(bound, i, length + part + 1)) {
            print(out, "---@field %.*s c.%s.%.*s\n", (int)part, rest, bound->name,
                  (int)(length + part), member->name);
        }
    }
}

static void write_struct(Buffer *out, const BoundStruct *bound) {
    for (size_t i = 0; i < bound->members.count; i++) {
        const char *name = bound->members.items[i].name;
        for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
            size_t length = (size_t)(dot + 1 - name);
            if (!is_first_with(bound, i, length)) continue;
            write_class(out, bound, name, length);
            add(out, "\n");
        }
    }
    print(out,
          "--- The game's struct for the entity whose callback is running. `%s(other)` is "
          "another's.\n",
          bound->name);
    write_class(out, bound, "", 0);
    print(out, "---@overload fun(entity: Entity): c.%s\n%s = {}\n\n", bound->name, bound->name);
}

static void write_markers(Buffer *out, const stance_host *host) {
    const Declarations *all = &host->declarations;
    for (size_t i = 0; i < all->names.count; i++) {
        const DeclaredName *declared = &all->names.items[i];
        print(out, MARKER "%s %s%s", declared->is_function ? "function" : "value",
              global_at(host, i), declared->signature ? " " : "");
        add(out, core_text(&host->core, declared->signature));
        add(out, "\n");
    }
    for (size_t i = 0; i < all->structs.count; i++) {
        const BoundStruct *bound = all->structs.items[i];
        for (size_t m = 0; m < bound->members.count; m++) {
            const BoundMember *member = &bound->members.items[m];
            print(out, MARKER "member %s %s %s %llu%s\n", bound->name, member->name,
                  stance_c_type_of(member->type)->name, (unsigned long long)member->size,
                  member->is_read_only ? " readonly" : "");
        }
        for (size_t m = 0; m < bound->machines.count; m++) {
            const char *machine = core_text(&host->core, bound->machines.items[m]);
            print(out, MARKER "machine %s %.*s\n", bound->name, (int)strcspn(machine, "\r\n"),
                  machine);
        }
    }
}

static void write_definitions(Buffer *out, const stance_host *host) {
    const Declarations *all = &host->declarations;
    add(out, "---@meta\n"
             "-- What the game's C code gives these scripts. The game writes this file when it "
             "runs,\n-- so do not edit it. Commit it: the editor, `stance check` and `stance test` "
             "read it.\n\n");
    for (size_t i = 0; global_at(host, i); i++) {
        write_groups(out, host, i);
        if (i >= all->names.count) {
            const BoundStruct *bound = all->structs.items[i - all->names.count];
            if (bound->members.count) write_struct(out, bound);
        } else if (all->names.items[i].is_function) {
            write_function(out, global_at(host, i),
                           core_text(&host->core, all->names.items[i].signature));
        } else {
            print(out, "---@type any\n%s = nil\n\n", global_at(host, i));
        }
    }
    write_markers(out, host);
}

/* Not rewriting an identical file avoids a reload in the editor, and a warning if the folder is
 * read-only. */
static bool is_on_disk(const char *path, const Buffer *text) {
    Buffer old = {.memory = text->memory};
    bool is_same = buffer_has_room(&old, text->size + 1) &&
                   !stance_system_read(path, old.bytes, text->size + 1, &old.size) &&
                   old.size == text->size && memcmp(old.bytes, text->bytes, text->size) == 0;
    stance_buffer_free(&old);
    return is_same;
}

void stance_definitions_update(stance_host *host, const char *folder) {
    Declarations *all = &host->declarations;
    if (!all->are_published || host->config.no_definitions || host->config.read_file) return;
    uint64_t hash = hash_bytes(HASH_START, folder, strlen(folder));
    if (!*folder || (!all->have_changed && all->folder == hash)) return;
    Buffer path = {.memory = &host->memory}, text = {.memory = &host->memory};
    add(&path, folder);
    stance_write_bytes(&path, "/" DEFINITIONS_FILE, sizeof "/" DEFINITIONS_FILE);
    write_definitions(&text, host);
    if (!path.no_memory && !text.no_memory) {
        all->have_changed = false;
        all->folder = hash;
        const char *why = is_on_disk(path.bytes, &text)
                              ? NULL
                              : stance_system_write(path.bytes, text.bytes, text.size);
        char buffer[MESSAGE_SIZE];
        Text warning = stance_text_over(buffer, sizeof buffer);
        stance_text_add(&warning,
                        "cannot write " DEFINITIONS_FILE " for the editor: %s; a shipped game "
                        "sets `no_definitions`",
                        why ? why : "");
        if (why) stance_host_log(host, STANCE_WARNING, buffer);
    }
    stance_buffer_free(&path);
    stance_buffer_free(&text);
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* Terminates the text at the first of `separators`, moves `*text` past it, and returns the part
 * before. */
static char *cut_at(char **text, const char *separators) {
    char *start = *text;
    *text += strcspn(start, separators);
    if (**text) *(*text)++ = '\0';
    return start;
}

static bool read_member(char *line, stance_member *member) {
    member->name = cut_at(&line, " ");
    const char *type_name = cut_at(&line, " ");
    member->size = strtoul(cut_at(&line, " "), NULL, 10);
    for (unsigned type = STANCE_C_BOOL; type < C_TYPE_COUNT; type++) {
        if (strcmp(stance_c_type_of(type)->name, type_name) != 0) continue;
        member->type = type | (strcmp(line, "readonly") == 0 ? STANCE_READ_ONLY : 0);
        return true;
    }
    return false;
}

static bool read_declaration(char *line, Declaration *declaration) {
    static const char KINDS[][sizeof "function"] = {[DECLARES_FUNCTION] = "function",
                                                    [DECLARES_VALUE] = "value",
                                                    [DECLARES_MEMBER] = "member",
                                                    [DECLARES_MACHINE] = "machine"};
    const char *kind_name = cut_at(&line, " ");
    *declaration = (Declaration){.name = cut_at(&line, " ")};
    for (int kind = 0; kind <= DECLARES_MACHINE; kind++) {
        if (strcmp(KINDS[kind], kind_name) != 0) continue;
        declaration->kind = (DeclarationKind)kind;
        if (kind == DECLARES_MEMBER) return read_member(line, &declaration->member);
        declaration->detail = *line ? line : NULL;
        return kind != DECLARES_MACHINE || *line;
    }
    return false;
}

bool stance_definitions_next(char **text, Declaration *declaration) {
    while (**text) {
        char *line = cut_at(text, "\r\n");
        if (starts_alike(line, MARKER, strlen(MARKER)) &&
            read_declaration(line + strlen(MARKER), declaration)) {
            return true;
        }
    }
    return false;
}
