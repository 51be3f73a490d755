// riposte token: issues connect tokens, shows what one says, and makes keys.
#include "token/token.h"

#include "base/date.h"
#include "cli/commands.h"
#include "command/output.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ERROR_BYTES = 1024 };

typedef struct {
    rp_token_terms terms;
    const char *role;
    const char *key_file;
    const char *new_key_file;
    const char *rotated_key_file;
    const char *shown;
} token_request;

static int change_keys(bool (*change)(const char *path, char *error, size_t error_size),
                       const char *path) {
    char error[ERROR_BYTES];
    if (!change(path, error, sizeof error)) {
        rp_complain("%s", error);
        return RP_EXIT_FAILURE;
    }
    rp_print_line(stdout, "Wrote a new key to %s.", path);
    return RP_EXIT_SUCCESS;
}

static void print_issue_time(uint64_t milliseconds) {
    char text[64];
    rp_date_print((time_t)(milliseconds / 1000), text, sizeof text);
    printf("issued   %s\n", text);
}

static int show(const char *text) {
    rp_token token;
    rp_claims claims;
    const char *fault = rp_token_parse(text, &token, &claims);
    if (fault != NULL) {
        rp_complain("that is no connect token: %s", fault);
        return RP_EXIT_FAILURE;
    }
    const rp_credentials *credentials = &claims.credentials;
    printf("address  %s\naccount  %s\nname     %s\nsession  %s\nrole     %s\nteam     %u\n",
           claims.address, credentials->account, credentials->name, credentials->session,
           rp_role_names[credentials->role], credentials->team);
    print_issue_time(claims.issued_at_ms);
    printf("seconds  %u\n", claims.seconds);
    return RP_EXIT_SUCCESS;
}

static rp_visitor_role role_named(const char *name) {
    rp_visitor_role role = 0;
    while (role < RP_ROLE_COUNT && strcmp(rp_role_names[role], name) != 0) {
        role++;
    }
    return role;
}

static int issue(token_request *request) {
    if (request->terms.account == NULL) {
        return rp_usage_error("token", "say whom the token is for, with --account");
    }
    rp_key_ring ring;
    char error[ERROR_BYTES];
    if (!rp_keys_load(request->key_file, &ring, error, sizeof error)) {
        rp_complain("%s", error);
        return RP_EXIT_FAILURE;
    }
    if (ring.count == 0) {
        return rp_usage_error("token", "give a key with --key-file or " RP_KEYS_VARIABLE
                                       "; --new-key FILE makes one");
    }
    char text[RP_TOKEN_TEXT_BYTES];
    request->terms.role = role_named(request->role);
    const char *fault = rp_token_issue(&ring.keys[0], &request->terms, text);
    if (fault != NULL) {
        return rp_usage_error("token", "%s", fault);
    }
    puts(text);
    return RP_EXIT_SUCCESS;
}

static int carry_out(token_request *request) {
    int task_count = (request->terms.account != NULL) + (request->new_key_file != NULL) +
                     (request->rotated_key_file != NULL) + (request->shown != NULL);
    if (task_count > 1) {
        return rp_usage_error("token", "give only one of --account, --new-key, --rotate-key and "
                                       "--show");
    }
    if (request->new_key_file != NULL) {
        return change_keys(rp_key_file_create, request->new_key_file);
    }
    if (request->rotated_key_file != NULL) {
        return change_keys(rp_key_file_rotate, request->rotated_key_file);
    }
    return request->shown != NULL ? show(request->shown) : issue(request);
}

int rp_run_token(rp_arguments arguments) {
    token_request request = {.terms.address = "127.0.0.1:7777",
                             .role = rp_role_names[RP_ROLE_PLAYER],
                             .key_file = getenv("RIPOSTE_KEY_FILE")};
    rp_token_terms *terms = &request.terms;
    const rp_flag flags[] = {
        {"--account", "ID", "Whom it is for, by the backend's id", .text = &terms->account},
        {"--address", "HOST:PORT", "The server, as it advertises itself (127.0.0.1:7777)",
         .text = &terms->address},
        {"--name", "NAME", "The player's name (the client chooses)", .text = &terms->name},
        {"--session", "NAME", "The session to join (the server chooses)", .text = &terms->session},
        {"--role", "ROLE", "player or spectator (player)", .text = &request.role},
        {"--team", "N", "The team, from 1 (the session chooses)", .whole = &terms->team,
         .maximum = RP_MAX_TEAMS},
        {"--seconds", "N", "How long it is good for (60)", .whole = &terms->seconds, .minimum = 1,
         .maximum = RP_MAX_TOKEN_SECONDS},
        {"--key-file", "FILE", "Sign with its first key (RIPOSTE_KEY_FILE, or RIPOSTE_KEYS)",
         .text = &request.key_file},
        {"--new-key", "FILE", "Instead, make a key file", .text = &request.new_key_file},
        {"--rotate-key", "FILE", "Instead, put a new key first, and keep only the one before",
         .text = &request.rotated_key_file},
        {"--show", "TOKEN", "Instead, print what a token claims", .text = &request.shown},
        {0},
    };
    const rp_usage usage = {.command = "token",
                            .operands = "",
                            .about = "Prints a connect token, which lets one player join once.",
                            .flags = flags};
    return rp_arguments_parse(&arguments, &usage) ? carry_out(&request) : arguments.status;
}
