// Work that waits for the store's thread.
#ifndef RP_STORE_JOBS_H
#define RP_STORE_JOBS_H

#include "store/sql.h"
#include "store/store.h"

enum { RP_UUID_BYTES = sizeof "01234567-89ab-4def-8123-456789abcdef" };

typedef enum { RP_JOB_RESULT, RP_JOB_LOADOUT, RP_JOB_DEED, RP_JOB_FETCH } rp_job_kind;

// An entry of the audit log. The last two may be NULL.
typedef struct {
    const char *actor;
    const char *action;
    const char *subject;
    const char *detail;
} rp_deed_record;

// One block, for free().
typedef struct rp_job {
    struct rp_job *next;
    rp_job_kind kind;
    size_t size;
    uint64_t number;   // how many writes had been posted with it
    int64_t posted_at; // in seconds since 1970
    uint64_t began_at; // what it tells of, on the clock of uv_hrtime
    union {
        struct {
            rp_match_result result;
            const char *session;
            char uuid[RP_UUID_BYTES];
            int64_t match_id; // once it is written
        };
        struct {
            rp_profile profile;
            void (*deliver)(void *context, const rp_profile *profile);
            void *context;
        };
        rp_deed_record deed;
    };
    rp_standing standings[]; // followed by the texts
} rp_job;

rp_job *rp_job_of_result(const char *session, const rp_match_result *result);
rp_job *rp_job_of_deed(const rp_deed_record *deed);
rp_job *rp_job_for_account(rp_job_kind kind, const char *account);

// Reports all of it as lost, or tells a fetch that it failed.
void rp_job_give_up(rp_store *store, const rp_job *job);

// writing.c

// Within a transaction.
void rp_job_write(rp_store *store, rp_sql *sql, rp_job *job);
void rp_deed_write(rp_sql *sql, int64_t at, const rp_deed_record *deed);

// Fills in the profile of its account, as it will be once `waiting` and its followers are written.
void rp_profile_read(rp_sql *sql, rp_profile *profile, const rp_job *waiting);

#endif
