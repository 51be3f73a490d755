// Reads the /metrics of a plan's servers into the record, without holding up the bots.
#ifndef RP_BOTS_PLAN_SCRAPER_H
#define RP_BOTS_PLAN_SCRAPER_H

#include "courier.h"
#include "plan.h"
#include "report/record.h"

typedef struct {
    const rp_load_plan *plan;
    rp_http_courier *courier; // NULL if this process reads none
    uint32_t awaited_count;
    bool is_awaited[RP_PLAN_MAX_SERVERS];
} rp_scraper;

// It tries each server once, and waits for that. False after
// printing why not. Either way it must be closed.
bool rp_scraper_open(rp_scraper *scraper, const rp_load_plan *plan);
void rp_scraper_close(rp_scraper *scraper);

// Asks each server whose answer is not still awaited.
void rp_scraper_ask(rp_scraper *scraper);

// Notes the answers that have come, and the failures as troubles.
void rp_scraper_collect(rp_scraper *scraper, rp_load_record *record);

#endif
