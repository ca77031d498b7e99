#include "watchdog_timer.h"

#ifdef _WIN32

#include <stdatomic.h>
#include <stdlib.h>

#include "watchdog_look.h"
#include "windows/win32.h"

/* A thread that watches one other. */
typedef struct WatchdogThread {
    stance_host *_Atomic host;
    HANDLE watched, watcher, stop;
} WatchdogThread;

static _Thread_local WatchdogThread *own;

/* Lua's hooks may be set from a signal, but not from a thread that runs beside it. Suspending the
 * host's thread makes this one as good as a signal. */
static DWORD WINAPI watch(void *context) {
    WatchdogThread *watchdog = context;
    LastLook last = {0};
    while (WaitForSingleObject(watchdog->stop, LOOK_EVERY_MILLISECONDS) == WAIT_TIMEOUT) {
        double worked = seconds_worked_by(watchdog->watched);
        if (SuspendThread(watchdog->watched) == (DWORD)-1) continue;
        /* Suspending only asks. This call returns once the thread has stopped. */
        CONTEXT registers = {.ContextFlags = CONTEXT_INTEGER};
        stance_host *host = GetThreadContext(watchdog->watched, &registers) ? watchdog->host : NULL;
        if (host) watchdog_look(&last, host, worked);
        ResumeThread(watchdog->watched);
    }
    return 0;
}

static void stop_watching(void) {
    if (own->watcher) {
        SetEvent(own->stop);
        WaitForSingleObject(own->watcher, INFINITE);
        CloseHandle(own->watcher);
    }
    if (own->stop) CloseHandle(own->stop);
    if (own->watched) CloseHandle(own->watched);
    free(own);
    own = NULL;
}

static void start_watching(void) {
    own = calloc(1, sizeof *own);
    if (!own) return;
    own->watched = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_QUERY_INFORMATION,
                              FALSE, GetCurrentThreadId());
    own->stop = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (own->watched && own->stop) own->watcher = CreateThread(NULL, 0, watch, own, 0, NULL);
    if (!own->watcher) stop_watching();
}

void watchdog_watch(stance_host *host) {
    if (host && !own) start_watching();
    if (own) own->host = host;
    if (own && !host) stop_watching();
}

void watchdog_forget(const stance_host *host) {
    if (own && own->host == host) watchdog_watch(NULL);
}

#endif
