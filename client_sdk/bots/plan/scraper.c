#include "scraper.h"

#include "complaint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { URL_BYTES = 1024, MAX_METRICS_BYTES = 1 << 18, TROUBLE_BYTES = 512 };

typedef struct {
    rp_http_errand errand;
    uint32_t server;
    const char *admin;
    bool has_failed;
    char text[MAX_METRICS_BYTES]; // or the cause of the failure
} metrics_errand;

static void fetch_metrics(rp_http_errand *errand, rp_http_client *http) {
    metrics_errand *task = (metrics_errand *)errand;
    char url[URL_BYTES];
    snprintf(url, sizeof url, "%s/metrics", task->admin);
    rp_http_answer answer = rp_http_ask(
        http, &(rp_http_request){.method = "GET", .url = url, .timeout_ms = RP_COURIER_TIMEOUT_MS});
    task->has_failed = answer.error != NULL;
    snprintf(task->text, sizeof task->text, "%s", task->has_failed ? answer.error : answer.body);
}

void rp_scraper_ask(rp_scraper *scraper) {
    for (uint32_t index = 0; scraper->courier != NULL && index < scraper->plan->servers.count;
         index++) {
        const char *admin = scraper->plan->servers.items[index].admin;
        if (admin == NULL || scraper->is_awaited[index]) {
            continue;
        }
        metrics_errand *task = rp_allocate_untouched(1, sizeof *task);
        task->errand.run = fetch_metrics;
        task->server = index;
        task->admin = admin;
        scraper->is_awaited[index] = true;
        scraper->awaited_count++;
        rp_http_courier_send(scraper->courier, &task->errand);
    }
}

// Returns false if no answer has come. The trouble is "" for a good one.
static bool take_answer(rp_scraper *scraper, rp_load_record *record, char trouble[TROUBLE_BYTES]) {
    metrics_errand *task = scraper->awaited_count > 0
                               ? (metrics_errand *)rp_http_courier_collect(scraper->courier)
                               : NULL;
    if (task == NULL) {
        return false;
    }
    scraper->is_awaited[task->server] = false;
    scraper->awaited_count--;
    trouble[0] = '\0';
    if (task->has_failed || !rp_load_record_metrics(record, task->admin, task->text)) {
        snprintf(trouble, TROUBLE_BYTES, "cannot read %.200s/metrics: %.256s", task->admin,
                 task->has_failed ? task->text : "they are not a Riposte server's");
    }
    free(task);
    return true;
}

void rp_scraper_collect(rp_scraper *scraper, rp_load_record *record) {
    for (char trouble[TROUBLE_BYTES]; take_answer(scraper, record, trouble);) {
        if (trouble[0] != '\0') {
            rp_load_record_trouble(record, trouble);
        }
    }
}

static bool try_each(rp_scraper *scraper) {
    const struct timespec pause = {.tv_nsec = 1000000};
    rp_load_record scratch = {0};
    rp_load_record_begin(&scratch, &(rp_load_record_options){.plan_name = ""});
    rp_load_record_begin_stage(&scratch, "");
    rp_scraper_ask(scraper);
    bool is_sound = true;
    for (char trouble[TROUBLE_BYTES]; scraper->awaited_count > 0;) {
        if (!take_answer(scraper, &scratch, trouble)) {
            nanosleep(&pause, NULL);
        } else if (trouble[0] != '\0') {
            is_sound = rp_bots_complain("%s", trouble);
        }
    }
    rp_load_record_release(&scratch);
    return is_sound;
}

bool rp_scraper_open(rp_scraper *scraper, const rp_load_plan *plan) {
    *scraper = (rp_scraper){.plan = plan};
    uint32_t count = 0;
    for (uint32_t index = 0; index < plan->servers.count; index++) {
        count += plan->servers.items[index].admin != NULL;
    }
    if (count == 0) {
        return true;
    }
    scraper->courier = rp_http_courier_create(count);
    return scraper->courier != NULL && try_each(scraper);
}

void rp_scraper_close(rp_scraper *scraper) {
    rp_http_courier_destroy(scraper->courier);
}
