// The OpenAPI file against the routes. Every other test holds its answers to it: see contract.h.
#include "admin/contract.h"
#include "admin/endpoints.h"
#include "admin/guest.h"

#include <ctype.h>

#define EACH_ENDPOINT(endpoint)                                                     \
    for (const rp_endpoint *const *list = rp_endpoint_lists; *list != NULL; list++) \
        for (const rp_endpoint *(endpoint) = *list; (endpoint)->method != NULL; (endpoint)++)

// The dashboard's page is for people.
static bool is_part_of_page(const rp_endpoint *endpoint) {
    return strcmp(endpoint->path, "/") == 0 || strstr(endpoint->path, "/dashboard/") != NULL;
}

static const rp_value *operation_of(const rp_value *contract, const rp_endpoint *endpoint) {
    char method[16] = "";
    for (size_t index = 0; endpoint->method[index] != '\0'; index++) {
        method[index] = (char)tolower(endpoint->method[index]);
    }
    const rp_value *item = rp_value_member(rp_value_member(contract, "paths"), endpoint->path);
    if (rp_value_member(item, method) == NULL) {
        fail_msg("%s %s is not described", endpoint->method, endpoint->path);
    }
    return rp_value_member(item, method);
}

static const char *described_fields(rp_arena *arena, const rp_value *contract,
                                    const rp_value *operation) {
    const char *fields = "";
    RP_EACH_VALUE (entry, rp_value_member(operation, "parameters")) {
        const rp_value *parameter = contract_resolve(contract, entry);
        if (rp_value_says(rp_value_member(parameter, "in"), "query")) {
            fields =
                rp_arena_format(arena, "%s %s", fields, rp_value_member(parameter, "name")->text);
        }
    }
    RP_EACH_VALUE (entry,
                   rp_value_member(contract_body_schema(contract, operation), "properties")) {
        fields = rp_arena_format(arena, "%s %s", fields, entry->key);
    }
    return fields;
}

static const char *described_path_values(rp_arena *arena, const rp_value *contract,
                                         const rp_value *operation) {
    const char *names = "";
    RP_EACH_VALUE (entry, rp_value_member(operation, "parameters")) {
        const rp_value *parameter = contract_resolve(contract, entry);
        if (rp_value_says(rp_value_member(parameter, "in"), "path")) {
            names =
                rp_arena_format(arena, "%s{%s}", names, rp_value_member(parameter, "name")->text);
        }
    }
    return names;
}

static void check_inputs(rp_arena *arena, const rp_value *contract, const rp_endpoint *endpoint) {
    const char *fields = "";
    for (const char *const *key = endpoint->fields; key != NULL && *key != NULL; key++) {
        fields = rp_arena_format(arena, "%s %s", fields, *key);
    }
    const char *names = "";
    for (const char *brace = endpoint->path; (brace = strchr(brace, '{')) != NULL; brace++) {
        names = rp_arena_format(arena, "%s%.*s", names, (int)strcspn(brace, "/"), brace);
    }
    const rp_value *operation = operation_of(contract, endpoint);
    assert_string_equal(described_fields(arena, contract, operation), fields);
    assert_string_equal(described_path_values(arena, contract, operation), names);
    assert_int_equal(rp_value_member(operation, "security") != NULL, endpoint->is_public);
}

TEST_IN_LAB(it_has_the_routes_and_their_fields_and_no_others) {
    const rp_value *contract = contract_read(lab);
    const char *manual = lab_read(lab, SOURCE_FOLDER "/docs/admin.md");
    uint32_t count = 0;
    EACH_ENDPOINT(endpoint) {
        if (!is_part_of_page(endpoint)) {
            check_inputs(&lab->arena, contract, endpoint);
            assert_contains(
                manual, rp_arena_format(&lab->arena, "`%s %s`", endpoint->method, endpoint->path));
            count++;
        }
    }
    RP_EACH_VALUE (item, rp_value_member(contract, "paths")) {
        count -= item->count;
    }
    assert_int_equal(count, 0);
}

TEST_IN_LAB(it_is_served_and_all_that_is_versioned_needs_the_token) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    server.token = NULL;
    assert_string_equal(api_expect(&server, "GET /openapi.json", NULL, 200).body,
                        lab_read(lab, CONTRACT_FILE));
    EACH_ENDPOINT(endpoint) {
        if (strncmp(endpoint->path, "/v1/", strlen("/v1/")) == 0) {
            const char *request =
                rp_arena_format(&lab->arena, "%s %s", endpoint->method, endpoint->path);
            api_expect_error(&server, request, NULL, 401, NULL, "Authorization: Bearer");
        }
    }
}

// From Debian's openapi-specification and python3-jsonschema.
#define OFFICIAL_SCHEMA "/usr/share/openapi-specification/schemas/v3.0/schema.json"
#define VALIDATOR "/usr/bin/python3 -W ignore -m jsonschema"

TEST(it_is_valid_by_the_official_schema) {
    api_check_with_tool("test -f " OFFICIAL_SCHEMA " && " VALIDATOR " --version",
                        VALIDATOR " --instance '" CONTRACT_FILE "' " OFFICIAL_SCHEMA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(it_has_the_routes_and_their_fields_and_no_others),
        API_TEST(it_is_served_and_all_that_is_versioned_needs_the_token),
        cmocka_unit_test(it_is_valid_by_the_official_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
