#include "plans/runner.h"

lab_process *start_plan(const api_server *server, const char *name, const char *plan,
                        const char *const *words) {
    test_lab *lab = server->lab;
    const char *path = rp_arena_format(&lab->arena, "%s.plan", name);
    const char *all[24] = {"riposte-bots",
                           "run",
                           path,
                           "--server",
                           lab->address,
                           "--admin",
                           rp_arena_format(&lab->arena, "127.0.0.1:%u", server->port),
                           "--json",
                           rp_arena_format(&lab->arena, "%s.json", name)};
    for (size_t count = 9; words != NULL && *words != NULL; words++) {
        all[count++] = *words;
    }
    lab_write(lab, path, plan);
    return lab_start(lab, all);
}
