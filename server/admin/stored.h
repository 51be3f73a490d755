// Between a request and the store.
#ifndef RP_ADMIN_STORED_H
#define RP_ADMIN_STORED_H

#include "admin/request.h"
#include "store/records.h"

// Who the audit log says did it.
const char *rp_request_actor(rp_request *request);

// For a change that the store does not make itself. `subject` and `detail` may be NULL.
void rp_request_audit(rp_request *request, const char *action, const char *subject,
                      const char *detail);

// Whether the store did it; if not, answers with why. `field` is what a bad request is blamed on.
bool rp_request_check_store(rp_request *request, const rp_store_answer *answer, const char *field);

// Answers with what the store gave, or with why it gave nothing.
void rp_request_relay(rp_request *request, rp_store_answer answer, const char *field);

// From the fields "before" and "limit".
rp_page rp_request_page(rp_request *request);

// Answers with {key: [...], "next": what to give as "before", or null}.
void rp_request_relay_page(rp_request *request, const char *key, rp_page page,
                           rp_store_answer answer);

#endif
