#include "stop_signals.h"

#ifdef _WIN32

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "windows/win32.h"

enum { ECHO_MILLISECONDS = 1000, GRACE_MILLISECONDS = 4000 };

static atomic_int received;
static atomic_ullong received_at;
static atomic_bool heeded;

/* Windows runs this on a new thread. Returning FALSE has it end the process. */
static BOOL WINAPI on_request(DWORD event) {
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    unsigned long long now = GetTickCount64(), never = 0;
    if (atomic_compare_exchange_strong(&received_at, &never, now)) {
        received = is_key ? SIGINT : SIGTERM;
    } else if (is_key && now - received_at >= ECHO_MILLISECONDS) {
        return FALSE;
    }
    /* When the console closes, the process lasts only for as long as this call. */
    Sleep(is_key ? GRACE_MILLISECONDS : INFINITE);
    return heeded;
}

void stop_signals_catch(void) {
    SetConsoleCtrlHandler(on_request, TRUE);
}

int stop_signals_heed(void) {
    int number = received;
    if (number) heeded = true;
    return number;
}

void stop_signals_pass_on(void) {
    if (received) exit((int)CONTROL_C_EXIT);
}

#endif
