/* stance graph. All the machines go in one picture, since viewers show only one. */
#include <stdio.h>

#include "app/session.h"
#include "cli/tool_commands.h"
#include "graph/figure.h"

static bool is_wanted(const Options *options, const stance_machine_info *machine) {
    return !options->machine || strcmp(machine->name, options->machine) == 0;
}

static bool has_wanted(Session *session, const Options *options) {
    Buffer names = {0};
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(session->host, i)); i++) {
        if (is_wanted(options, machine)) break;
        buffer_print(&names, "%s'%s'", i ? ", " : "", machine->name);
    }
    if (!machine && names.size) {
        session_say(session, STANCE_ERROR, "%s: there is no machine named '%s'; the game has %s",
                    options->folder, options->machine, buffer_text(&names));
    } else if (!machine) {
        session_say(session, STANCE_ERROR, "%s: there is no machine to draw", options->folder);
    }
    stance_buffer_free(&names);
    return machine != NULL;
}

static bool write_graph(Session *session, const Options *options) {
    LIST(Figure) figures = {0};
    Buffer text = {0};
    bool made = true;
    const stance_machine_info *machine;
    for (int i = 0; made && (machine = stance_machine_at(session->host, i)); i++) {
        if (!is_wanted(options, machine)) continue;
        Figure figure;
        made = figure_make(&figure, session->host, i);
        LIST_PUSH(figures, figure);
    }
    if (made)
        (options->mermaid ? figures_as_mermaid : figures_as_dot)(&text, figures.items,
                                                                 figures.count);
    fputs(buffer_text(&text), stdout);
    for (size_t i = 0; i < figures.count; i++) figure_free(&figures.items[i]);
    LIST_FREE(NULL, figures);
    stance_buffer_free(&text);
    return made || session_say(session, STANCE_ERROR, "stance: %s", stance_error(session->host));
}

int graph_command(const Options *options) {
    Session session;
    if (!session_open(&session, options->folder, 0, false)) return EXIT_FAULT;
    session.prints_aside = true;
    bool written = session_load(&session, options->folder) && has_wanted(&session, options) &&
                   write_graph(&session, options);
    session_close(&session);
    return written ? 0 : EXIT_FAULT;
}
