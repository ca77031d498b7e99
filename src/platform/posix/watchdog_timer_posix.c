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

static _Thread_local stance_host *_Atomic watched;
static _Thread_local LastLook last_look;
static _Thread_local timer_t timer;
static _Thread_local bool has_timer;

static void on_timer(int number) {
    (void)number;
    int kept = errno;
    stance_host *host = watched;
    if (host) watchdog_look(&last_look, host, stance_system_work_clock());
    errno = kept;
}

static void start_timer(void) {
    struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGVTALRM);
    sigaction(SIGVTALRM, &action, NULL);
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL); /* a parent may have left it blocked */
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    struct timespec period = {.tv_nsec = LOOK_EVERY_MILLISECONDS * 1000000L};
    has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    if (has_timer) timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

void watchdog_watch(stance_host *host) {
    watched = host;
    if (host && !has_timer) start_timer();
    if (!host && has_timer) {
        timer_delete(timer);
        has_timer = false;
    }
}

void watchdog_forget(const stance_host *host) {
    if (watched == host) watchdog_watch(NULL);
}

#elif !defined(_WIN32)

void watchdog_watch(stance_host *host) {
    (void)host;
}

void watchdog_forget(const stance_host *host) {
    (void)host;
}

#endif
