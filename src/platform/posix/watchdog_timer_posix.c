#include "watchdog_timer.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>

enum { LOOK_EVERY_MICROSECONDS = 50000, LIMIT_MILLISECONDS = 1000 };

static stance_host *_Atomic watched;
static pthread_t host_thread;

static int64_t thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void look(stance_host *host) {
    static uint32_t last_seen;
    static int64_t since;
    uint32_t running = stance_running(host);
    if (running != last_seen) {
        last_seen = running;
        since = thread_milliseconds();
    } else if (running && thread_milliseconds() - since >= LIMIT_MILLISECONDS) {
        stance_interrupt(host);
    }
}

/* The timer is the whole process's, so its signal may land on a thread of SDL's. */
static void on_timer(int number) {
    int kept = errno;
    stance_host *host = atomic_load(&watched);
    if (host && pthread_equal(pthread_self(), host_thread)) {
        look(host);
    } else if (host) {
        pthread_kill(host_thread, number);
    }
    errno = kept;
}

void watchdog_watch(stance_host *host) {
    if (host) {
        struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        sigaddset(&action.sa_mask, SIGVTALRM);
        sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL); /* a parent may have left it blocked */
        sigaction(SIGVTALRM, &action, NULL);
        host_thread = pthread_self();
    }
    atomic_store(&watched, host);
    struct timeval period = {.tv_usec = host ? LOOK_EVERY_MICROSECONDS : 0};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}
