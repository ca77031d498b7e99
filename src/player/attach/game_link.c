#include "attach/game_link.h"

#include <stdio.h>
#include <stdlib.h>

#include "system.h"

enum { LABEL_SIZE = CHANNEL_NAME_SIZE + 24 };

void game_link_init(GameLink *link, const char *name) {
    *link = (GameLink){0};
    buffer_print(&link->wanted, "%s", name ? name : "");
}

void game_link_free(GameLink *link) {
    connection_close(&link->connection);
    LIST_FREE(NULL, link->others);
    stance_buffer_free(&link->wanted);
    stance_buffer_free(&link->news);
}

/* ---- Finding the game ----------------------------------------------------------------------- */

static void add_address(void *context, const ChannelAddress *address) {
    AddressList *list = context;
    LIST_PUSH(*list, *address);
}

static int compare_addresses(const void *left, const void *right) {
    const ChannelAddress *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    if (order) return order;
    if (a->process != b->process) return a->process < b->process ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* "vault:1234", and "vault:1234.2" if that process has several hosts of this name. */
static void write_label(const AddressList *all, const ChannelAddress *address,
                        char label[LABEL_SIZE]) {
    int before = 0, alike = 0;
    for (size_t i = 0; i < all->count; i++) {
        const ChannelAddress *other = &all->items[i];
        if (other->process != address->process || strcmp(other->name, address->name) != 0) continue;
        alike++;
        before += other->serial < address->serial;
    }
    snprintf(label, LABEL_SIZE, alike > 1 ? "%s:%lu.%d" : "%s:%lu", address->name,
             (unsigned long)address->process, before + 1);
}

static bool is_wanted(GameLink *link, const AddressList *all, const ChannelAddress *address) {
    const char *wanted = buffer_text(&link->wanted);
    char label[LABEL_SIZE];
    for (size_t i = 0; i < link->others.count; i++)
        if (compare_addresses(&link->others.items[i], address) == 0) return false;
    write_label(all, address, label);
    return !*wanted || strcmp(wanted, address->name) == 0 || strcmp(wanted, label) == 0 ||
           strcmp(wanted, label + strlen(address->name) + 1) == 0;
}

static void list_games(GameLink *link, const AddressList *all) {
    for (size_t i = 0; i < all->count; i++) {
        char label[LABEL_SIZE];
        write_label(all, &all->items[i], label);
        buffer_print(&link->news, "\n  %s", label);
    }
}

static void ask_for_name(GameLink *link, const AddressList *all, const ChannelAddress *example) {
    char label[LABEL_SIZE];
    size_t namesakes = 0;
    for (size_t i = 0; i < all->count; i++)
        namesakes += strcmp(all->items[i].name, example->name) == 0;
    write_label(all, example, label);
    link->is_hopeless = true;
    buffer_print(&link->news, "several games are running; name one, as in: stance attach %s",
                 namesakes > 1 ? label : example->name);
    list_games(link, all);
}

static void explain_absence(GameLink *link, const AddressList *all) {
    const char *wanted = buffer_text(&link->wanted);
    if (link->address.process) {
        buffer_print(&link->news, "'%s' has ended. It shows here when it starts again.", wanted);
    } else if (all->count) {
        buffer_print(&link->news, "no game named '%s' is running; these are:", wanted);
        list_games(link, all);
    } else {
        buffer_print(&link->news,
                     *wanted ? "no game named '%s' is running" : "no game is running%s", wanted);
        buffer_print(&link->news,
                     "; start one with stance run, or one that calls stance_debug_open");
    }
}

static void greet(GameLink *link, Channel *channel, const AddressList *all,
                  ChannelAddress address) {
    connection_close(&link->connection);
    link->connection = (Connection){.channel = channel, .max_message = MAX_GAME_MESSAGE};
    message_write_hello(&link->connection.out);
    link->address = address;
    link->others.count = link->wanted.size = 0;
    buffer_print(&link->wanted, "%s", address.name);
    for (size_t i = 0; i < all->count; i++)
        if (compare_addresses(&all->items[i], &address) != 0)
            LIST_PUSH(link->others, all->items[i]);
}

bool game_link_connect(GameLink *link) {
    AddressList all = {0};
    const char *problem = stance_channel_list(add_address, &all);
    if (all.count) qsort(all.items, all.count, sizeof *all.items, compare_addresses);
    size_t matches = 0, chosen = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!is_wanted(link, &all, &all.items[i])) continue;
        /* Prefer the same process, which may only have dropped this viewer, to a new game of that
         * name. */
        if (matches++ == 0 || compare_addresses(&all.items[i], &link->address) == 0) chosen = i;
    }
    Channel *channel = NULL;
    link->news.size = 0;
    link->is_hopeless = problem != NULL;
    if (!problem && (matches == 1 || (matches && link->address.process)))
        problem = stance_channel_connect(&all.items[chosen], &channel);
    if (problem) {
        buffer_print(&link->news, "cannot reach the game: %s", problem);
    } else if (channel) {
        greet(link, channel, &all, all.items[chosen]);
    } else if (matches) {
        ask_for_name(link, &all, &all.items[chosen]);
    } else {
        explain_absence(link, &all);
    }
    LIST_FREE(NULL, all);
    return game_link_is_up(link);
}

/* ---- Messages ------------------------------------------------------------------------------- */

static void hang_up(GameLink *link, const char *why, bool is_hopeless) {
    link->news.size = 0;
    buffer_print(&link->news, is_hopeless ? "cannot attach to %s: %s" : "%s %s", link->address.name,
                 why);
    link->is_hopeless = is_hopeless;
    connection_close(&link->connection);
}

bool game_link_next(GameLink *link, MessageKind kind, Reader *message) {
    Connection *connection = &link->connection;
    if (!game_link_is_up(link)) return false;
    if (connection_flush(connection) && stance_system_clock() >= link->next_ping) {
        message_write_empty(&connection->out, MESSAGE_PING);
        connection_flush(connection);
        link->next_ping = stance_system_clock() + PING_SECONDS;
    }
    connection_receive(connection);
    bool found = false;
    for (Reader next; connection_next(connection, &next);) {
        uint64_t next_kind = read_uint(&next);
        if (next_kind == MESSAGE_REFUSAL) {
            Buffer why = {0};
            message_read_text(&next, &why);
            hang_up(link, buffer_text(&why), true);
            stance_buffer_free(&why);
            return false;
        }
        if (next_kind == kind) *message = next;
        found |= next_kind == kind;
    }
    if (found) return true;
    if (connection->is_garbled) hang_up(link, "what it sends cannot be read", true);
    if (connection->has_ended) hang_up(link, "has closed the connection", false);
    return false;
}
