#ifndef RP_TESTS_PLANS_RUNNER_H
#define RP_TESTS_PLANS_RUNNER_H

#include "admin/http.h"

// Runs the plan against that server, with more arguments, and leaves its record in NAME.json.
lab_process *start_plan(const api_server *server, const char *name, const char *plan,
                        const char *const *words);

#endif
