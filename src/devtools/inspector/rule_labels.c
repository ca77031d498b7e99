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

void rule_labels_copy(RuleLabels *labels, stance_host *host, const char *machine, int rule,
                      Buffer *out) {
    if (rule == STANCE_NONE) {
        buffer_add_fixed(out, 0, LABEL_COUNT);
        return;
    }
    if (labels->revision != stance_revision(host)) rule_labels_free(labels);
    labels->revision = stance_revision(host);
    uint64_t key = hash_number(hash_text(HASH_START, machine), (uint64_t)rule) | 1;
    uint32_t start = stance_index_map_get(&labels->starts, key);
    if (!start) {
        start = (uint32_t)labels->texts.size + 1;
        write_labels(&labels->texts, host, machine, rule);
        require_memory(stance_index_map_put(&labels->starts, NULL, key, start));
    }
    const char *first = labels->texts.bytes + start - 1, *end = first;
    for (int i = 0; i < LABEL_COUNT; i++) end += strlen(end) + 1;
    buffer_add(out, first, (size_t)(end - first));
}
