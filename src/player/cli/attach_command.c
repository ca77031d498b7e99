#include "cli/attach_command.h"

#include <stdio.h>

#include "attach/viewer_window.h"
#include "program.h"
#include "remote/protocol.h"
#include "system.h"

/* Timeouts for a game that has only just started, and for one that is slow to reach its next
 * frame. */
#define SECONDS_TO_APPEAR 1.0
#define SECONDS_TO_ANSWER 10.0
#define POLL_SECONDS 0.005

static int fail(const char *why) {
    fprintf(stderr, "stance attach: %s\n", why);
    return EXIT_FAULT;
}

static int print_answer(GameLink *link) {
    double deadline = stance_system_clock() + SECONDS_TO_ANSWER;
    message_write_empty(&link->connection.out, MESSAGE_LIST);
    for (size_t received = 0; stance_system_clock() < deadline; program_sleep(POLL_SECONDS)) {
        Reader message;
        if (game_link_next(link, MESSAGE_ENTITIES, &message)) {
            Buffer text = {0};
            message_read_text(&message, &text);
            fputs(buffer_text(&text), stdout);
            stance_buffer_free(&text);
            return message.fault ? fail("the game's answer cannot be read") : 0;
        }
        if (!game_link_is_up(link)) return fail(buffer_text(&link->news));
        if (link->connection.in.size != received)
            deadline = stance_system_clock() + SECONDS_TO_ANSWER;
        received = link->connection.in.size;
    }
    return fail("the game does not answer; it may be stopped, or not call stance_debug_frame");
}

static int print_entities(GameLink *link) {
    double deadline = stance_system_clock() + SECONDS_TO_APPEAR;
    while (!game_link_connect(link) && !link->is_hopeless && stance_system_clock() < deadline)
        program_sleep(10 * POLL_SECONDS);
    return game_link_is_up(link) ? print_answer(link) : fail(buffer_text(&link->news));
}

int attach_command(const Options *options) {
    GameLink link;
    game_link_init(&link, options->name);
    int status;
    if (options->given & FLAG_PRINT) {
        status = print_entities(&link);
    } else if (!game_link_connect(&link) && link.is_hopeless) {
        status = fail(buffer_text(&link.news));
    } else {
        const char *problem = viewer_window_run(&link);
        status = problem ? fail(problem) : 0;
    }
    game_link_free(&link);
    return status;
}
