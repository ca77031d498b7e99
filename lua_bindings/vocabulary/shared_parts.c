#include "vocabulary/shared_parts.h"

#include "diagnostics/lexer.h"

void stance_shared_parts_note(PartUses *uses, Problems *problems, Place item, UseSite site) {
    PartUse use = {item, site};
    if (!LIST_APPEND(problems->core->memory, *uses, use)) problems->no_memory = true;
}

/* A problem is at its item's line, or at that of a field below. NULL if no item is near. */
static const PartUse *use_at(const PartUses *uses, Place place) {
    const PartUse *best = NULL;
    for (size_t i = 0; i < uses->count; i++) {
        const PartUse *use = &uses->items[i];
        if (use->item.file != place.file || use->item.line > place.line) continue;
        if (!best || use->item.line > best->item.line) best = use;
    }
    return best;
}

/* The line of an item in the first braces from `line` on. Lua keeps no record of it. */
static uint32_t line_of_item(const Source *source, uint32_t line, lua_Integer position) {
    Lexer lexer = stance_lexer_over(source);
    Token token;
    do token = stance_lexer_next(&lexer);
    while (token.kind && (token.line < line || token.kind != '{'));
    if (token.line != line) return line;
    for (int depth = 1; depth > 0 && token.kind; depth += token_nesting(token)) {
        bool starts = depth == 1 && (token.kind == '{' || token.kind == ',' || token.kind == ';');
        token = stance_lexer_next(&lexer);
        bool is_field = token.kind == '[' || lexer_peek(lexer).kind == '=';
        if (starts && !is_field && token.kind != '}' && --position == 0) return token.line;
    }
    return line;
}

static Place place_of(const Problems *problems, UseSite site) {
    if (!site.position) return stance_problems_field(problems, site.state, "extends");
    const Source *source =
        stance_sources_find(problems->sources, core_text(problems->core, site.state.file));
    return (Place){site.state.file, line_of_item(source, site.state.line, site.position)};
}

static void add_user(Text *text, const Problems *problems, const PartUse *use, const char *machine,
                     Symbol file) {
    if (use && use->site.state.file) {
        Place place = place_of(problems, use->site);
        stance_text_add(text, " (in machine '%.200s', which uses this at %s:%u)", machine,
                        core_text(problems->core, place.file), (unsigned)place.line);
    } else if (use && use->item.file != file) {
        stance_text_add(text, " (in machine '%.200s', which %s returns)", machine,
                        core_text(problems->core, file));
    }
}

void stance_shared_parts_report(const PartUses *uses, const char *machine, Symbol file,
                                Problems *own, Problems *all) {
    size_t errors = all->errors + own->errors;
    for (size_t i = 0; i < own->found.count; i++) {
        const Problem *problem = &own->found.items[i];
        char user[MESSAGE_SIZE];
        Text text = stance_text_over(user, sizeof user);
        add_user(&text, own, use_at(uses, problem->place), machine, file);
        const char *message = problem->text;
        if (problem->place.file) message = strchr(message + strlen(problem->path), ' ') + 1;
        stance_problems_add(all, problem->place, "%s%s", message, user);
    }
    all->errors = errors;
    all->errors_left_out |= own->errors_left_out;
    all->no_memory |= own->no_memory;
    stance_problems_free(own);
}
