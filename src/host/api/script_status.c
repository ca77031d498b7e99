/* The status of the scripts: their current problem, and how many times they have loaded. */
#include "api/last_failure.h"
#include "loader/load_hooks.h"
#include "loader/loader.h"

const stance_problem_info *stance_problem(stance_host *host) {
    const stance_problem_info *of_load = stance_host_load_fault(host);
    return of_load ? of_load : stance_entity_problem(host, 0);
}

uint64_t stance_revision(const stance_host *host) {
    return host ? host->loader->revision : 0;
}

const stance_problem_info *stance_host_play_fault(const stance_host *host) {
    return host && host->play_fault.view.text ? &host->play_fault.view : NULL;
}
