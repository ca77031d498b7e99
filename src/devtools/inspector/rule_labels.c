#include "inspector/rule_labels.h"

#include "hash.h"
#include "inspector/labels.h"

enum { LABEL_COUNT = 3 };

void rule_labels_free(RuleLabels *labels) {
    stance_index_map_free(&labels->starts, NULL);
    stance_buffer_free(&labels->texts);
}

static void write_labels(Buffer *texts, stance_host *host, const char *machine, int rule) {
    const stance_rule_text *functions = stance_rule_text_at(host, machine, rule);
    const stance_rule_info *info = stance_rule_at(host, machine, rule);
    if (!functions || !info) {
        buffer_add_fixed(texts, 0, LABEL_COUNT);
        return;
    }
    label_trigger(texts, info, functions->trigger);
    pool_end(texts);
    buffer_add(texts, functions->guard, strlen(functions->guard) + 1);
    buffer_print(texts, "%s:%d", info->file, info->line);
    pool_end(texts);
}

static uint32_t add_labels(RuleLabels *labels, stance_host *host, const char *machine, int rule,
                           uint64_t key) {
    Buffer *texts = &labels->texts;
    buffer_extend(texts, sizeof(size_t));
    size_t start = texts->size;
    write_labels(texts, host, machine, rule);
    size_t size = texts->size - start;
    memcpy(texts->bytes + start - sizeof size, &size, sizeof size);
    require_memory(stance_index_map_put(&labels->starts, NULL, key, (uint32_t)start));
    return (uint32_t)start;
}

void rule_labels_copy(RuleLabels *labels, stance_host *host, const char *machine, int rule,
                      Buffer *out) {
    if (rule == STANCE_NONE) {
        buffer_add_fixed(out, 0, LABEL_COUNT);
        return;
    }
    if (labels->revision != stance_revision(host)) rule_labels_free(labels);
    labels->revision = stance_revision(host);
    uint64_t key = hash_number(hash_number(HASH_START, (uintptr_t)machine), (uint64_t)rule) | 1;
    uint32_t start = stance_index_map_get(&labels->starts, key);
    if (!start) start = add_labels(labels, host, machine, rule, key);
    size_t size = 0;
    memcpy(&size, labels->texts.bytes + start - sizeof size, sizeof size);
    buffer_add(out, labels->texts.bytes + start, size);
}
