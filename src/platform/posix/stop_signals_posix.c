#include "stop_signals.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

/* Of the processor's time, so that a busy machine cuts no frame short. */
enum { GRACE_SECONDS = 2 };

static volatile sig_atomic_t received;

static void set_grace(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void handle(int number, void (*handler)(int number)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Hears the end of the grace too. */
static void on_signal(int number) {
    int kept = errno;
    if (received) {
        handle(received, SIG_DFL);
        raise(received);
    } else {
        received = number;
        handle(SIGPROF, on_signal);
        set_grace(GRACE_SECONDS);
    }
    errno = kept;
}

/* A shell has its background jobs ignore SIGINT. */
static void catch_unless_ignored(int number) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN) handle(number, on_signal);
}

void stop_signals_catch(void) {
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
}

int stop_signals_heed(void) {
    int number = received;
    if (number) set_grace(0);
    return number;
}
