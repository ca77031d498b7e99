/* Builds the error message for a value that cannot be packed, with its path. Deep paths are
 * shortened. */
#include <inttypes.h>

#include "names/name_syntax.h"
#include "serialize/packer.h"

enum { KEYS_AT_EACH_END = 5, KEYS_SHOWN = 2 * KEYS_AT_EACH_END, LONGEST_KEY = 40 };

static bool is_name(const SymbolEntry *string) {
    for (size_t i = 0; i < string->length; i++) {
        char c = string->text[i];
        bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
        if (!is_letter && !(i && c >= '0' && c <= '9')) return false;
    }
    return string->length > 0;
}

static void add_string_key(Text *path, const SymbolEntry *string) {
    char buffer[LONGEST_KEY + 1];
    Text shown = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&shown, "%s", string->text);
    for (size_t i = 0; i < shown.length; i++) {
        if ((unsigned char)buffer[i] < ' ') buffer[i] = '?';
    }
    bool is_whole = shown.length == string->length;
    if (is_whole && is_name(string)) {
        stance_text_add(path, ".%s", buffer);
    } else {
        stance_text_add(path, "[\"%s%s\"]", buffer, is_whole ? "" : "...");
    }
}

static void add_named_key(const Packer *packer, uint32_t name) {
    stance_text_add(packer->why, "[");
    stance_name_describe(packer->why, packer_string(packer, name)->text);
    stance_text_add(packer->why, "]");
}

static void add_table_key(const Packer *packer, const FoundTable *table) {
    if (table->entity) {
        stance_text_add(packer->why, "[entity#%" PRIu64 "]", table->entity);
    } else if (table->name) {
        add_named_key(packer, table->name);
    } else {
        stance_text_add(packer->why, "[a table]");
    }
}

static void add_key(const Packer *packer, const PackItem *key) {
    Text *path = packer->why;
    switch (key->tag) {
    case TAG_STRING: add_string_key(path, packer_string(packer, key->as.id)); break;
    case TAG_INTEGER: stance_text_add(path, "[%" PRId64 "]", key->as.integer); break;
    case TAG_FLOAT:
        stance_text_add(path, "[");
        stance_text_add_number(path, key->as.number);
        stance_text_add(path, "]");
        break;
    case TAG_NIL: stance_text_add(path, ".(a key)"); break;
    case TAG_TABLE: add_table_key(packer, packer_table(packer, key->as.id)); break;
    case TAG_NAMED_FUNCTION:
    case TAG_NAMED_TABLE: add_named_key(packer, key->as.id); break;
    default: stance_text_add(path, key->tag == TAG_TRUE ? "[true]" : "[false]"); break;
    }
}

static void add_path(const Packer *packer, uint32_t holder, const PackItem *key) {
    size_t depth = 0;
    for (uint32_t id = holder; id; id = packer_table(packer, id)->holder) depth++;
    size_t skipped = depth > KEYS_SHOWN ? depth - KEYS_SHOWN : 0;

    const PackItem *shown[KEYS_SHOWN] = {0};
    for (size_t at = depth; at-- > 0;) {
        if (at < KEYS_AT_EACH_END) shown[at] = key;
        if (at >= KEYS_AT_EACH_END + skipped) shown[at - skipped] = key;
        key = &packer_table(packer, holder)->key;
        holder = packer_table(packer, holder)->holder;
    }
    packer->roots->name(packer->roots->context, (size_t)key->as.integer, packer->why);
    for (size_t at = 0; at < KEYS_SHOWN && shown[at]; at++) {
        if (skipped && at == KEYS_AT_EACH_END) stance_text_add(packer->why, ".(%zu more)", skipped);
        add_key(packer, shown[at]);
    }
}

static const char *reason(RefusalKind kind, bool plain) {
    switch (kind) {
    case REFUSED_FUNCTION:
        return plain ? "is a function, which is not plain data"
                     : "is a function with no name; make it at the top of a file, outside any "
                       "callback, or name it with register(name, value)";
    case REFUSED_METATABLE:
        return plain ? "has a metatable, which is not plain data"
                     : "has a metatable with no name; make it at the top of a file, outside any "
                       "callback, or name it with register(name, value)";
    case REFUSED_ENTITY: return "is an entity, which is not plain data";
    case REFUSED_KEY: return "has a key that is not a number, a string or a boolean";
    default: return "is userdata or a thread, which cannot be written down";
    }
}

void stance_packer_refuse(Packer *packer, uint32_t holder, const PackItem *key, Refusal refusal) {
    if (packer->refused || packer->out->no_memory) return;
    packer->refused = true;
    if (refusal.kind == REFUSED_KEY) key = NULL;
    if (key) {
        add_path(packer, holder, key);
    } else {
        add_path(packer, packer_table(packer, holder)->holder, &packer_table(packer, holder)->key);
    }
    if (refusal.kind == REFUSED_CLOSURE) {
        stance_text_add(packer->why,
                        " is a function whose variable '%.60s' has changed in play; keep that in "
                        "self or world, or name the function with register(name, value) to save "
                        "it without",
                        packer_string(packer, refusal.upvalue)->text);
    } else {
        stance_text_add(packer->why, " %s", reason(refusal.kind, packer->roots->plain));
    }
}
