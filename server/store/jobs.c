#include "base/date.h"
#include "store/parts.h"
#include "store/table.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// A match that had to skip ticks lasted longer than it says.
static const double slack = 1.25;

static size_t size_of_texts(const char **const *texts, size_t count) {
    size_t size = 0;
    for (size_t index = 0; index < count; index++) {
        size += *texts[index] != NULL ? strlen(*texts[index]) + 1 : 0;
    }
    return size;
}

// Points each of `texts` at a copy within the job.
static rp_job *create(rp_job_kind kind, uint32_t standing_count, const char **const *texts,
                      size_t text_count) {
    size_t size =
        sizeof(rp_job) + standing_count * sizeof(rp_standing) + size_of_texts(texts, text_count);
    rp_job *job = rp_allocate(1, size);
    job->kind = kind;
    job->size = size;
    job->posted_at = time(NULL);
    job->began_at = uv_hrtime();
    char *room = (char *)(job->standings + standing_count);
    for (size_t index = 0; index < text_count; index++) {
        if (*texts[index] != NULL) {
            size_t text_size = strlen(*texts[index]) + 1;
            *texts[index] = memcpy(room, *texts[index], text_size);
            room += text_size;
        }
    }
    return job;
}

static void draw_uuid(char uuid[RP_UUID_BYTES]) {
    uint32_t words[4];
    randombytes_buf(words, sizeof words);
    snprintf(uuid, RP_UUID_BYTES, "%08x-%04x-4%03x-%04x-%04x%08x", words[0], words[1] >> 16,
             words[1] & 0xfff, 0x8000 | (words[2] >> 18), words[2] & 0xffff, words[3]);
}

rp_job *rp_job_of_result(const char *session, const rp_match_result *result) {
    rp_match_result copy = *result;
    const char **texts[] = {&copy.game,       &copy.level,  &copy.mode,
                            &copy.difficulty, &copy.winner, &session};
    rp_job *job = create(RP_JOB_RESULT, copy.standing_count, texts, RP_COUNT_OF(texts));
    for (uint32_t index = 0; index < copy.standing_count; index++) {
        job->standings[index] = copy.standings[index];
    }
    copy.standings = job->standings;
    // SQLite reads NaN as NULL, and a row that can never be written would hold up all later ones.
    copy.seconds = isnan(copy.seconds) ? 0 : copy.seconds;
    job->result = copy;
    job->session = session;
    double length = copy.seconds * slack * 1e9;
    job->began_at = length < (double)job->began_at ? job->began_at - (uint64_t)length : 0;
    draw_uuid(job->uuid);
    return job;
}

rp_job *rp_job_of_deed(const rp_deed_record *deed) {
    rp_deed_record copy = *deed;
    const char **texts[] = {&copy.actor, &copy.action, &copy.subject, &copy.detail};
    rp_job *job = create(RP_JOB_DEED, 0, texts, RP_COUNT_OF(texts));
    job->deed = copy;
    return job;
}

rp_job *rp_job_for_account(rp_job_kind kind, const char *account) {
    rp_job *job = create(kind, 0, NULL, 0);
    snprintf(job->profile.account, sizeof job->profile.account, "%s", account);
    return job;
}

static const char *or_nothing(const char *text) {
    return text != NULL ? text : "";
}

void rp_job_give_up(rp_store *store, const rp_job *job) {
    if (job->kind == RP_JOB_FETCH) {
        job->deliver(job->context, NULL);
        return;
    }
    store->lost_writes++;
    char date[RP_DATE_BYTES];
    rp_date_print(job->posted_at, date, sizeof date);
    if (job->kind == RP_JOB_RESULT) {
        char *table = rp_result_table(&job->result);
        rp_store_report(store, RP_STORE_LOSS, job->session,
                        "not saved: %s at %s in level \"%s\": %s", job->uuid, date,
                        or_nothing(job->result.level), table);
        free(table);
    } else if (job->kind == RP_JOB_LOADOUT) {
        rp_store_report(store, RP_STORE_LOSS, NULL, "not saved: %s chose the loadout \"%s\" at %s",
                        job->profile.account, job->profile.loadout, date);
    } else {
        rp_store_report(store, RP_STORE_LOSS, NULL, "not saved: %s did \"%s\" to \"%s\" at %s: %s",
                        job->deed.actor, job->deed.action, or_nothing(job->deed.subject), date,
                        or_nothing(job->deed.detail));
    }
}
