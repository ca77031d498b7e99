#include "watchdog_timer.h"

#if defined(__linux__)

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system.h"
#include "watchdog_look.h"

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

static _Thread_local WatchedHost watched;
static _Thread_local timer_t timer;
static _Thread_local bool has_timer;

static void on_timer(int number) {
    (void)number;
    int kept = errno;
    if (watched.host) watchdog_look(&watched, stance_system_work_clock());
    errno = kept;
}

static void start_timer(void) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    struct timespec period = {.tv_nsec = LOOK_EVERY_MILLISECONDS * 1000000L};
    has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    if (has_timer) timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

void watchdog_watch(stance_host *host) {
    struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGVTALRM);
    sigaction(SIGVTALRM, &action, NULL);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, NULL);
    watched = (WatchedHost){.host = host};
    if (host && !has_timer) start_timer();
    if (!host && has_timer) {
        timer_delete(timer);
        has_timer = false;
    }
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL); /* even if a parent left it blocked */
}

#elif !defined(_WIN32)

void watchdog_watch(stance_host *host) {
    (void)host;
}

#endif
