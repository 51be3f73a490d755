#include "entry.h"

#include "base/memory.h"
#include "token/token.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = 1024 };

typedef struct {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_resolution server;
} given_token;

struct rp_bots_entry {
    const rp_bots_options *options;
    rp_resolution server;
    rp_key_ring keys;
    RP_LIST(given_token) tokens;
};

static bool add_token(rp_bots_entry *entry, const char *text, uint32_t line) {
    given_token *token = RP_LIST_PUSH(entry->tokens);
    const char *fault = rp_token_parse(text, &(rp_token){0}, &(rp_claims){0});
    snprintf(token->text, sizeof token->text, "%.*s", (int)sizeof token->text - 1, text);
    token->server = entry->server;
    if (fault == NULL && entry->options->server == NULL &&
        rp_resolve(text, &token->server) != RP_OK) {
        fault = token->server.error;
    }
    if (fault != NULL) {
        fprintf(stderr, "riposte-bots: %s:%u: cannot use the token: %s\n",
                entry->options->token_file, line, fault);
    }
    return fault == NULL;
}

static bool read_tokens(rp_bots_entry *entry) {
    const rp_bots_options *options = entry->options;
    FILE *file = fopen(options->token_file, "r");
    if (file == NULL) {
        fprintf(stderr, "riposte-bots: cannot read %s: %s\n", options->token_file, strerror(errno));
        return false;
    }
    bool is_sound = true;
    char text[TEXT_BYTES];
    for (uint32_t line = 1;
         is_sound && entry->tokens.count < options->count && fgets(text, sizeof text, file) != NULL;
         line++) {
        const char *start = text + strspn(text, " \t\r\n");
        is_sound = *start == '\0' || add_token(entry, start, line);
    }
    fclose(file);
    if (is_sound && entry->tokens.count < options->count) {
        fprintf(stderr, "riposte-bots: each bot needs a token, but %s has %u for %u\n",
                options->token_file, entry->tokens.count, options->count);
        return false;
    }
    return is_sound;
}

static bool prepare(rp_bots_entry *entry) {
    const rp_bots_options *options = entry->options;
    if (options->server != NULL && rp_resolve(options->server, &entry->server) != RP_OK) {
        fprintf(stderr, "riposte-bots: %s\n", entry->server.error);
        return false;
    }
    char error[TEXT_BYTES];
    if (options->key_file != NULL &&
        !rp_keys_load(options->key_file, &entry->keys, error, sizeof error)) {
        fprintf(stderr, "riposte-bots: %s\n", error);
        return false;
    }
    return options->token_file == NULL || read_tokens(entry);
}

rp_bots_entry *rp_bots_entry_open(const rp_bots_options *options) {
    rp_bots_entry *entry = rp_allocate(1, sizeof *entry);
    entry->options = options;
    if (!prepare(entry)) {
        rp_bots_entry_close(entry);
        return NULL;
    }
    return entry;
}

void rp_bots_entry_close(rp_bots_entry *entry) {
    free(entry->tokens.items);
    free(entry);
}

static void add_to_port(const char *address, uint32_t amount, char text[TEXT_BYTES]) {
    size_t length = strcspn(address, ":");
    unsigned long port = address[length] == ':' ? strtoul(address + length + 1, NULL, 10) : 0;
    snprintf(text, TEXT_BYTES, "%.*s:%lu", (int)length, address, port + amount);
}

// A token names the server as it was typed, since that is how it advertises itself.
static const char *issue_token(const rp_bots_entry *entry, uint32_t number, const char *session,
                               char token[RP_TOKEN_TEXT_BYTES]) {
    const rp_bots_options *options = entry->options;
    char address[TEXT_BYTES];
    add_to_port(options->server, rp_bots_port_offset(options, number), address);
    char account[RP_MAX_ACCOUNT_BYTES];
    snprintf(account, sizeof account, "bot-%u-%u", options->seed, number + 1);
    rp_token_terms terms = {.address = address,
                            .account = account,
                            .session = session,
                            .role = options->are_spectators ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER};
    return rp_token_issue(&entry->keys.keys[0], &terms, token);
}

static const char *join(rp_client *client, rp_join_options options) {
    options.size = sizeof options;
    return rp_client_join(client, &options) == RP_OK ? NULL : rp_client_error(client);
}

const char *rp_bots_entry_join(const rp_bots_entry *entry, uint32_t number, rp_client *client) {
    const rp_bots_options *options = entry->options;
    if (options->token_file != NULL) {
        const given_token *given = &entry->tokens.items[number];
        return join(client,
                    (rp_join_options){.address = given->server.address, .token = given->text});
    }
    char address[TEXT_BYTES];
    add_to_port(entry->server.address, rp_bots_port_offset(options, number), address);
    char name[TEXT_BYTES];
    const char *session = rp_bots_session(options, number, name, sizeof name) ? name : NULL;
    if (options->key_file == NULL) {
        return join(client, (rp_join_options){.address = address,
                                              .session = session,
                                              .is_spectator = options->are_spectators});
    }
    char token[RP_TOKEN_TEXT_BYTES];
    const char *fault = issue_token(entry, number, session, token);
    return fault != NULL ? fault
                         : join(client, (rp_join_options){.address = address, .token = token});
}
