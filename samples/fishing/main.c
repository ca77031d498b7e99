/* Fishing: a game for the terminal, with no SDL. Enter is its one button. See README.md. */
#define _POSIX_C_SOURCE 200809L
#include <poll.h>
#include <stance.h>
#include <stance_debug.h>
#include <stdio.h>
#include <unistd.h>

enum { FRAME_MS = 50, POND_WIDTH = 30 };

typedef struct Angler {
    float line; /* metres paid out */
    int basket; /* grams caught */
} Angler;

static const stance_member BODY[] = {
    STANCE_MEMBER(Angler, line, STANCE_C_FLOAT),
    STANCE_MEMBER(Angler, basket, STANCE_C_INT | STANCE_READ_ONLY),
};

static void clear_picture(void) {
    if (isatty(STDOUT_FILENO)) printf("\r\033[K");
}

static void draw(const Angler *angler, stance_host *host, stance_entity brain) {
    const char *state = stance_states(host, brain);
    clear_picture();
    printf("o/");
    for (int metre = 0; metre < POND_WIDTH; metre++)
        putchar((float)metre < angler->line ? '-' : '~');
    printf("  %d g  %s ", angler->basket, state ? state : "");
}

static void show(void *context, stance_level level, const char *text) {
    (void)context, (void)level;
    clear_picture();
    puts(text);
}

static stance_status land(stance_call *call, void *context) {
    (void)context;
    Angler *angler = stance_call_user(call);
    double grams = stance_call_number(call, 0);
    if (grams < 0 || grams > 100000) return stance_call_fail(call, "no such fish lives here");
    angler->basket += (int)grams;
    return STANCE_OK;
}

/* Waits for up to a frame. Returns the next byte typed, 0 if there is none, and 'q' at the end. */
static char read_key(void) {
    char key = 0;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, FRAME_MS) <= 0) return 0;
    if (read(STDIN_FILENO, &key, 1) != 1) key = 'q';
    return key;
}

static void play(stance_host *host, Angler *angler) {
    stance_entity brain = stance_spawn(host, "angler", angler, NULL, 0);
    stance_debug *debug = stance_debug_open(host, NULL);
    for (char key = 0; key != 'q' && stance_alive(host, brain); key = read_key()) {
        stance_watch(host);
        if (stance_debug_frame(debug)) {
            if (key == '\n') {
                stance_input(host, "pull", 0, true);
                stance_input(host, "pull", 0, false);
            }
            stance_update(host, key ? 0 : FRAME_MS / 1000.0);
        }
        if (isatty(STDOUT_FILENO)) draw(angler, host, brain);
        fflush(stdout);
    }
    stance_debug_close(debug);
    printf("\nYou go home with %d g of fish.\n", angler->basket);
}

int main(int argc, char **argv) {
    stance_config config = STANCE_CONFIG_INIT;
    config.log = show;
    config.seed = (uint64_t)getpid();
    stance_host *host = stance_create(&config);
    stance_bind(host, "body", BODY, sizeof BODY / sizeof *BODY);
    stance_declare(host, "land", "(user, grams: integer) -- Puts a fish in the basket.", land,
                   NULL);

    Angler angler = {0};
    bool has_loaded = stance_load(host, argc > 1 ? argv[1] : ".") == STANCE_OK;
    if (has_loaded) play(host, &angler);
    stance_destroy(host);
    return !has_loaded;
}
