#include "stop_signals.h"

#if defined(__EMSCRIPTEN__)

/* A page gets no signals. */

void stop_signals_catch(void) {}

int stop_signals_heed(void) {
    return 0;
}

void stop_signals_pass_on(void) {}

#elif !defined(_WIN32)

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>

#include "system.h"

enum {
    ECHO_MILLISECONDS = 1000,
    /* Of the processor's time, so that a busy machine cuts no frame short. */
    BUSY_GRACE_SECONDS = 2,
    /* Of the clock's, for a run that was told twice and is blocked, as on a full pipe. */
    BLOCKED_GRACE_SECONDS = 10
};

static const int requests[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

/* A signal may land on any thread. */
static atomic_int received;
static atomic_llong received_at;
static atomic_bool heeded;

static void set_busy_grace(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void handle(int number, void (*handler)(int number)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void stop_signals_pass_on(void) {
    int number = received;
    if (!number) return;
    handle(number, SIG_DFL);
    raise(number);
}

static void on_grace_over(int number) {
    (void)number;
    if (!heeded) stop_signals_pass_on();
}

static void on_request(int number) {
    int kept = errno;
    long long now = (long long)(stance_system_clock() * 1000), never = 0;
    /* The system repeats these two by itself. */
    bool is_automatic = number == SIGPIPE || number == SIGXCPU;
    if (atomic_compare_exchange_strong(&received_at, &never, now)) {
        received = number;
        handle(SIGPROF, on_grace_over);
        set_busy_grace(BUSY_GRACE_SECONDS);
    } else if (!is_automatic && now - received_at >= ECHO_MILLISECONDS) {
        stop_signals_pass_on();
    } else if (!is_automatic) {
        handle(SIGALRM, on_grace_over);
        alarm(BLOCKED_GRACE_SECONDS);
    }
    errno = kept;
}

void stop_signals_catch(void) {
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        /* A shell has its background jobs ignore SIGINT, and nohup SIGHUP. */
        struct sigaction old;
        if (sigaction(requests[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            handle(requests[i], on_request);
    }
}

int stop_signals_heed(void) {
    int number = received;
    if (number) heeded = true;
    return number;
}

#endif
