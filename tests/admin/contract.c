#include "admin/contract.h"

#include "content/read.h"

#include <ctype.h>
#include <fnmatch.h>

typedef struct {
    rp_arena *arena;
    const rp_value *contract;
    const char *request;
} checker;

const rp_value *contract_read(test_lab *lab) {
    return api_parse(lab, lab_read(lab, CONTRACT_FILE));
}

const rp_value *contract_resolve(const rp_value *contract, const rp_value *value) {
    const rp_value *reference = rp_value_member(value, "$ref");
    if (reference == NULL) {
        return value;
    }
    const rp_value *target = api_descend(contract, reference->text + strlen("#/"), '/');
    if (target == NULL) {
        fail_msg("%s leads nowhere", reference->text);
    }
    return target;
}

const rp_value *contract_body_schema(const rp_value *contract, const rp_value *operation) {
    return contract_resolve(
        contract, api_descend(operation, "requestBody content application/json schema", ' '));
}

static bool has_type(const rp_value *value, const rp_value *schema) {
    static const char *const types[] = {[RP_VALUE_FLAG] = "boolean",
                                        [RP_VALUE_NUMBER] = "number",
                                        [RP_VALUE_TEXT] = "string",
                                        [RP_VALUE_LIST] = "array",
                                        [RP_VALUE_OBJECT] = "object"};
    const rp_value *type = rp_value_member(schema, "type");
    if (value->kind == RP_VALUE_NULL) {
        return rp_value_member(schema, "nullable") != NULL;
    }
    if (rp_value_says(type, "integer")) {
        return value->kind == RP_VALUE_NUMBER && value->number == floor(value->number);
    }
    return rp_value_says(type, types[value->kind]);
}

static bool is_in_range(const rp_value *value, const rp_value *schema) {
    const rp_value *minimum = rp_value_member(schema, "minimum");
    const rp_value *maximum = rp_value_member(schema, "maximum");
    const rp_value *choices = rp_value_member(schema, "enum");
    if (value->kind == RP_VALUE_NUMBER) {
        return (minimum == NULL || value->number >= minimum->number) &&
               (maximum == NULL || value->number <= maximum->number);
    }
    bool is_a_choice = choices == NULL || value->kind != RP_VALUE_TEXT;
    RP_EACH_VALUE (choice, choices) {
        is_a_choice = is_a_choice || rp_value_says(choice, value->text);
    }
    return is_a_choice;
}

static const rp_value *schema_of_entry(const rp_value *schema, const rp_value *entry) {
    if (entry->key == NULL) {
        return rp_value_member(schema, "items");
    }
    const rp_value *property = rp_value_member(rp_value_member(schema, "properties"), entry->key);
    return property != NULL ? property : rp_value_member(schema, "additionalProperties");
}

static void check_value(const checker *self, const char *place, const rp_value *value,
                        const rp_value *schema) {
    schema = contract_resolve(self->contract, schema);
    if (schema == NULL || !has_type(value, schema) || !is_in_range(value, schema)) {
        fail_msg("%s: %s is %s, but its schema is %s", self->request, place,
                 rp_value_print(self->arena, value), rp_value_print(self->arena, schema));
    }
    RP_EACH_VALUE (key, rp_value_member(schema, "required")) {
        if (value->kind == RP_VALUE_OBJECT && rp_value_member(value, key->text) == NULL) {
            fail_msg("%s: %s lacks \"%s\"", self->request, place, key->text);
        }
    }
    RP_EACH_VALUE (entry, value) {
        const char *step = entry->key != NULL ? entry->key : "[]";
        check_value(self, rp_arena_format(self->arena, "%s.%s", place, step), entry,
                    schema_of_entry(schema, entry));
    }
}

static bool fits_template(const char *template, const char *path) {
    char pattern[256] = "";
    for (size_t size = 0; *template != '\0'; template ++) {
        bool is_variable = *template == '{';
        pattern[size++] = (char)(is_variable ? '*' : *template);
        template += is_variable ? strcspn(template, "}") : 0;
    }
    return fnmatch(pattern, path, FNM_PATHNAME) == 0;
}

static const rp_value *find_operation(const checker *self) {
    char *rest = rp_arena_format(self->arena, "%s", self->request);
    char *method = strsep(&rest, " ");
    const char *path = strsep(&rest, "?");
    for (char *letter = method; *letter != '\0'; letter++) {
        *letter = (char)tolower(*letter);
    }
    RP_EACH_VALUE (item, rp_value_member(self->contract, "paths")) {
        if (fits_template(item->key, path) && rp_value_member(item, method) != NULL) {
            return rp_value_member(item, method);
        }
    }
    return NULL;
}

static const rp_value *find_response(const checker *self, const rp_value *operation, int status) {
    const rp_value *responses = rp_value_member(operation, "responses");
    const rp_value *response =
        rp_value_member(responses, rp_arena_format(self->arena, "%d", status));
    // These can come of any request.
    if (response == NULL && (status == 400 || status == 401 || status == 413 || status == 503)) {
        response = rp_value_member(responses, "default");
    }
    if (response == NULL) {
        fail_msg("%s: the status %d is not described", self->request, status);
    }
    return contract_resolve(self->contract, response);
}

static const rp_value *find_media(const checker *self, const rp_value *response,
                                  api_answer answer) {
    RP_EACH_VALUE (media, rp_value_member(response, "content")) {
        if (strstr(answer.headers, rp_arena_format(self->arena, "Content-Type: %s", media->key))) {
            return media;
        }
    }
    fail_msg("%s: the type of the answer is not described:\n%s", self->request, answer.headers);
    return NULL;
}

void contract_check(const api_server *server, const char *request, const char *body,
                    api_answer answer) {
    rp_arena arena = {0};
    const checker self = {&arena, server->contract, request};
    const rp_value *operation = find_operation(&self);
    if (operation != NULL) {
        const rp_value *response = find_response(&self, operation, answer.status);
        const rp_value *schema = rp_value_member(find_media(&self, response, answer), "schema");
        if (answer.json != NULL && schema != NULL) {
            check_value(&self, "answer", answer.json, schema);
        }
        if (answer.status < 300 && body != NULL) {
            check_value(&self, "body", api_parse(server->lab, body),
                        contract_body_schema(self.contract, operation));
        }
    }
    rp_arena_release(&arena);
}
