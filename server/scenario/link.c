// Scenarios over a link need the SDK, which this build does not have yet.
#include "scenario/run.h"

bool rp_link_begin(rp_run *run, const rp_files *files) {
    (void)files;
    rp_run_fail(run, run->place, "this build cannot run a scenario over a link");
    return false;
}

void rp_link_end(rp_run *run) {
    (void)run;
}
void rp_link_tick(rp_run *run) {
    (void)run;
}
void rp_link_steer(const rp_performer *player) {
    (void)player;
}
void rp_link_command(rp_run *run, const rp_plan_step *step) {
    (void)run;
    (void)step;
}
void rp_link_look(const rp_run *run, const rp_plan_step *step, const rp_check *check,
                  rp_sight *sight) {
    (void)run;
    (void)step;
    (void)check;
    (void)sight;
}
