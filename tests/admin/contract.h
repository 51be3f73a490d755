// Holds requests and answers to the OpenAPI file. It is stricter than OpenAPI: an object must have
// every property that its schema requires, and none that the schema leaves out.
#ifndef RP_TESTS_ADMIN_CONTRACT_H
#define RP_TESTS_ADMIN_CONTRACT_H

#include "admin/http.h"

#define CONTRACT_FILE SOURCE_FOLDER "/server/admin/openapi/openapi.json"

const rp_value *contract_read(test_lab *lab);

// Follows a "$ref".
const rp_value *contract_resolve(const rp_value *contract, const rp_value *value);

// NULL if the operation takes no body.
const rp_value *contract_body_schema(const rp_value *contract, const rp_value *operation);

// Fails the test unless the file describes this answer, and also the body if that was accepted.
void contract_check(const api_server *server, const char *request, const char *body,
                    api_answer answer);

#endif
