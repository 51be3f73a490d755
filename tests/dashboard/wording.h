// What the dashboard would be told of the world on a field.
#ifndef RP_TESTS_DASHBOARD_WORDING_H
#define RP_TESTS_DASHBOARD_WORDING_H

#include "admin/dashboard_json.h"
#include "breaking/quarry.h"

// Deletes the JSON, and gives its text with backticks for quotes.
const char *wording_of(test_field *field, cJSON *json);

// One member of the actor's portrait.
const char *portrait_part(test_field *field, const rp_actor *actor, const char *key);

#endif
