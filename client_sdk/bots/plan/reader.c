#include "reading.h"

#include "base/credentials.h"
#include "base/hash.h"
#include "content/content.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_URL_BYTES = 512 };

static const rp_shape plan_shape = {"plan", RP_WORDS("$schema", "name", "seed", "servers", "tokens",
                                                     "key_file", "admin_token_file", "bots",
                                                     "links", "joins_per_second", "absence_seconds",
                                                     "stages", "capacity", "thresholds")};

static const rp_shape server_shape = {"server", RP_WORDS("address", "admin", "sessions", "ports")};

const rp_shape *const rp_load_plan_shapes[] = {&plan_shape,
                                               &server_shape,
                                               &rp_load_plan_group_shape,
                                               &rp_load_plan_link_shape,
                                               &rp_load_plan_stage_shape,
                                               &rp_load_plan_capacity_shape,
                                               NULL};

const char *rp_load_plan_admin_url(rp_load_plan *plan, const char *text) {
    bool has_scheme = strstr(text, "://") != NULL;
    bool is_http = strncmp(text, "http://", strlen("http://")) == 0 ||
                   strncmp(text, "https://", strlen("https://")) == 0;
    size_t length = strlen(text);
    if (length == 0 || length > MAX_URL_BYTES || has_scheme != is_http) {
        return NULL;
    }
    return rp_arena_format(&plan->arena, "%s%.*s", has_scheme ? "" : "http://",
                           (int)length - (text[length - 1] == '/'), text);
}

static const char *read_admin(const rp_load_plan_reading *reading, const rp_value *value) {
    const char *text = rp_expect_text(reading->report, value, NULL);
    const char *url = text != NULL ? rp_load_plan_admin_url(reading->plan, text) : NULL;
    if (text != NULL && url == NULL) {
        rp_report_error(reading->report, value->place,
                        "\"admin\" takes a URL such as \"http://127.0.0.1:7780\"");
    }
    return url;
}

static const char *read_address(rp_report *report, const rp_value *value) {
    const char *text = rp_expect_text(report, value, NULL);
    const char *colon = text != NULL ? strchr(text, ':') : NULL;
    char *end = NULL;
    long port = colon != NULL ? strtol(colon + 1, &end, 10) : 0;
    if (text != NULL && (colon == text || port < 1 || port > UINT16_MAX || *end != '\0')) {
        rp_report_error(report, value->place, "\"address\" takes HOST:PORT, not \"%s\"", text);
    }
    return text;
}

static rp_load_plan_texts read_sessions(const rp_load_plan_reading *reading,
                                        const rp_value *value) {
    if (value == NULL || value->kind == RP_VALUE_NUMBER) {
        return rp_load_plan_number_sessions(
            reading->plan, rp_expect_whole(reading->report, value, 1, RP_PLAN_MAX_SESSIONS, 0));
    }
    if (value->kind != RP_VALUE_LIST) {
        rp_report_error(reading->report, value->place,
                        "\"sessions\" takes a number, or a list of names");
        return (rp_load_plan_texts){0};
    }
    RP_EACH_VALUE (name, value) {
        if (name->kind == RP_VALUE_TEXT && !rp_is_session_name(name->text)) {
            rp_report_error(reading->report, name->place, "no session can have the name \"%s\"",
                            name->text);
        }
    }
    return rp_load_plan_read_texts(reading, value);
}

static void read_servers(const rp_load_plan_reading *reading, const rp_value *root) {
    rp_report *report = reading->report;
    RP_EACH_VALUE (object, rp_load_plan_read_list(reading, root, "servers", RP_PLAN_MAX_SERVERS)) {
        if (rp_expect_shape(report, object, &server_shape)) {
            *RP_LIST_PUSH(reading->plan->servers) = (rp_load_plan_server){
                .address = read_address(report, rp_value_member(object, "address")),
                .admin = read_admin(reading, rp_value_member(object, "admin")),
                .port_count = rp_expect_whole(report, rp_value_member(object, "ports"), 1,
                                              RP_PLAN_MAX_PORTS, 1),
                .sessions = read_sessions(reading, rp_value_member(object, "sessions"))};
        }
    }
    if (reading->plan->servers.count == 0) {
        *RP_LIST_PUSH(reading->plan->servers) = (rp_load_plan_server){.port_count = 1};
    }
}

static void read_tokens(const rp_load_plan_reading *reading, const rp_value *root) {
    rp_load_plan *plan = reading->plan;
    plan->token_source = rp_expect_choice(reading->report, rp_value_member(root, "tokens"),
                                          rp_token_source_names, RP_TOKENS_NONE);
    plan->token_path = rp_load_plan_read_path(reading, rp_value_member(root, "key_file"));
    plan->admin_token_path =
        rp_load_plan_read_path(reading, rp_value_member(root, "admin_token_file"));
    if (plan->token_source != RP_TOKENS_FROM_KEY) {
        rp_load_plan_forbid(reading, root, "key_file", "\"tokens\": \"key\"");
    }
    if (plan->token_source != RP_TOKENS_FROM_ADMIN) {
        rp_load_plan_forbid(reading, root, "admin_token_file", "\"tokens\": \"admin\"");
    }
}

static const char *stem_of(rp_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return rp_arena_copy(arena, name,
                         dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name));
}

static void read_root(const rp_load_plan_reading *reading, const rp_value *root) {
    rp_load_plan *plan = reading->plan;
    rp_report *report = reading->report;
    const char *printed = rp_value_print(&plan->arena, root);
    plan->digest = rp_hash_bytes(0, printed, strlen(printed));
    plan->name =
        rp_expect_text(report, rp_value_member(root, "name"), stem_of(&plan->arena, reading->path));
    plan->seed = rp_expect_whole(report, rp_value_member(root, "seed"), 0, UINT32_MAX, plan->seed);
    plan->joins_per_second = rp_load_plan_read_number(reading, root, "joins_per_second", 0.1F,
                                                      100000, plan->joins_per_second);
    plan->absence_seconds = rp_load_plan_read_number(reading, root, "absence_seconds", 0.1F,
                                                     RP_PLAN_MAX_SECONDS, plan->absence_seconds);
    read_servers(reading, root);
    read_tokens(reading, root);
    rp_load_plan_read_groups(reading, root);
    rp_load_plan_read_links(reading, root);
    rp_load_plan_read_stages(reading, root);
    rp_load_plan_read_capacity(reading, root);
    rp_load_plan_read_thresholds(reading, root);
    if (rp_value_member(root, "capacity") == NULL) {
        rp_expect_member(report, root, "stages");
    }
}

// Returns why not, or NULL.
static const char *load(const char *path, rp_files *files) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return strerror(errno);
    }
    char *bytes = rp_allocate_untouched(MAX_FILE_BYTES + 1, 1);
    size_t size = fread(bytes, 1, MAX_FILE_BYTES + 1, file);
    const char *fault = ferror(file) ? strerror(errno) : NULL;
    rp_files_add(files, path, NULL, bytes, size);
    free(bytes);
    fclose(file);
    return size > MAX_FILE_BYTES ? "it has more than 1 MiB" : fault;
}

void rp_load_plan_read(rp_load_plan *plan, const char *path, rp_report *report) {
    rp_files files = {0};
    const char *fault = load(path, &files);
    if (fault != NULL) {
        rp_report_error(report, (rp_place){path, 1, 1}, "cannot read the plan: %s", fault);
    } else {
        rp_content content = {.files = &files, .arena = &plan->arena, .report = report};
        const rp_value *root = rp_content_json(&content, files.list.items);
        if (rp_expect_shape(report, root, &plan_shape)) {
            read_root(&(rp_load_plan_reading){plan, report, path}, root);
        }
    }
    rp_files_release(&files);
    rp_report_tidy(report);
}
