#include "command.h"

#include "complaint.h"
#include "report/commands.h"
#include "report/judgement.h"
#include "request.h"
#include "search.h"

#include <stdio.h>
#include <stdlib.h>

static void print_census(const char *title, rp_name_counts *census) {
    printf("%s:", title);
    for (uint32_t index = 0; index < census->count; index++) {
        printf("%s %.0f %s", index > 0 ? "," : "", (double)census->items[index].count,
               census->items[index].text);
    }
    printf("\n");
    rp_name_counts_release(census);
}

static void print_cast(const rp_bot_seats *seats) {
    rp_name_counts groups = {0};
    rp_name_counts links = {0};
    for (uint32_t index = 0; index < seats->count; index++) {
        const rp_bot_seat *seat = &seats->items[index];
        char name[32];
        snprintf(name, sizeof name, "%s %s", rp_group_kind(seat->group),
                 rp_behaviour_names[seat->group->behaviour]);
        rp_name_counts_add(&groups, name, 1);
        rp_name_counts_add(&links, seat->link->name, 1);
    }
    print_census("Bots", &groups);
    print_census("Links", &links);
}

static int print_outline(const rp_load_plan_request *request) {
    const rp_load_plan *plan = &request->plan;
    rp_bot_seats seats = rp_cast_seats(plan, rp_load_plan_request_players(request));
    print_cast(&seats);
    for (uint32_t index = 0; index < plan->stages.count; index++) {
        const rp_load_plan_stage *stage = &plan->stages.items[index];
        printf("Stage %s: %u players, ", stage->name, rp_seats_within(&seats, stage->players));
        if (stage->seconds > 0) {
            printf("%g s\n", stage->seconds);
        } else {
            printf("until all have joined\n");
        }
    }
    for (uint32_t index = 0; index < plan->thresholds.count; index++) {
        printf("Threshold: %s\n", plan->thresholds.items[index].text);
    }
    free(seats.items);
    return EXIT_SUCCESS;
}

static int status_of(const rp_load_run *run) {
    if (rp_fleet_found_nobody(run->fleet)) {
        rp_bots_complain("the first bot could not join, so no other tried");
        return EXIT_FAILURE;
    }
    return rp_verdict_exit_status(rp_judge_run(&run->record));
}

static int play(rp_load_run *run, const rp_load_plan_request *request) {
    rp_load_run_begin(run, request->start);
    if (request->finds_capacity) {
        rp_capacity_search(run);
    } else {
        rp_load_run_stages(run);
    }
    rp_load_run_end(run);
    rp_load_record_print(&run->record, stdout);
    fflush(stdout);
    bool has_json =
        request->json_path == NULL || rp_load_record_save_json(&run->record, request->json_path);
    bool has_html =
        request->html_path == NULL || rp_load_record_save_html(&run->record, request->html_path);
    return has_json && has_html ? status_of(run) : RP_BOTS_EXIT_USAGE;
}

static int open_and_play(const rp_load_plan_request *request) {
    rp_load_run run;
    bool is_open = rp_load_run_open(&run, &request->plan, rp_load_plan_request_players(request)) &&
                   rp_bots_check_writable(request->json_path) &&
                   rp_bots_check_writable(request->html_path);
    int status = is_open ? play(&run, request) : RP_BOTS_EXIT_USAGE;
    rp_load_run_close(&run);
    return status;
}

int rp_run_command(int count, char **arguments) {
    rp_load_plan_request request;
    int status = RP_BOTS_EXIT_USAGE;
    if (rp_load_plan_request_read(count, arguments, &request)) {
        status = request.only_checks ? print_outline(&request) : open_and_play(&request);
    }
    rp_load_plan_release(&request.plan);
    return status;
}
