// From an address or a token to a transport.
#include "base/display.h"
#include "net/version.h"
#include "src/client.h"
#include "udp/dialer.h"

#include <stdio.h>

rp_result rp_version(rp_version_info *version) {
    return rp_tell_version(version, RP_FEATURE_UDP | (RP_HAS_DISPLAY ? RP_FEATURE_DISPLAY : 0));
}

static bool is_token(const char *text) {
    return strncmp(text, RP_TOKEN_PREFIX, strlen(RP_TOKEN_PREFIX)) == 0 &&
           strchr(text, ':') == NULL;
}

rp_result rp_resolve(const char *name_and_port, rp_resolution *resolution) {
    if (name_and_port == NULL || resolution == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    *resolution = (rp_resolution){0};
    rp_claims claims;
    if (is_token(name_and_port)) {
        const char *fault = rp_token_parse(name_and_port, &(rp_token){0}, &claims);
        if (fault != NULL) {
            snprintf(resolution->error, sizeof resolution->error, "that is no connect token: %s",
                     fault);
            return RP_ERROR_ARGUMENT;
        }
        name_and_port = claims.address;
    }
    rp_address address;
    if (!rp_address_resolve(name_and_port, &address, resolution->error, sizeof resolution->error)) {
        return RP_ERROR_ADDRESS;
    }
    rp_address_print(address, resolution->address, sizeof resolution->address);
    return RP_OK;
}

static rp_result dial(rp_inner_client *client, const char *address, const rp_pass *pass) {
    rp_address server;
    if (!rp_address_parse(address, &server) || server.port == 0) {
        return rp_client_fail(client, RP_ERROR_ADDRESS,
                              "\"%s\" is not A.B.C.D:PORT; rp_resolve looks up a name", address);
    }
    rp_result result = rp_client_check_can_connect(client);
    if (result != RP_OK) {
        return result;
    }
    rp_transport transport;
    char error[RP_ERROR_TEXT_BYTES / 2];
    if (!rp_udp_dial(server, pass, &transport, error, sizeof error)) {
        return rp_client_fail(client, RP_ERROR_NETWORK, "%s", error);
    }
    return rp_inner_client_connect_through(client, transport);
}

static rp_result join_with_token(rp_inner_client *client, const rp_join_options *options) {
    if (options->session != NULL || options->is_spectator) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the token decides the session and the role");
    }
    rp_token token;
    rp_claims claims;
    const char *fault = rp_token_parse(options->token, &token, &claims);
    if (fault != NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "that is no connect token: %s", fault);
    }
    rp_pass pass = rp_pass_of_token(&token);
    return dial(client, options->address != NULL ? options->address : claims.address, &pass);
}

static rp_result join_without_token(rp_inner_client *client, const rp_join_options *options) {
    if (client == NULL || options->address == NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "an argument is NULL");
    }
    if (options->session != NULL && !rp_is_session_name(options->session)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "a session's name is 1 to %d letters, digits, \"-\", \"_\" and \".\"",
                              RP_MAX_SESSION_NAME_BYTES);
    }
    rp_pass pass = rp_pass_of_wish(options->is_spectator ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER,
                                   options->session != NULL ? options->session : "");
    return dial(client, options->address, &pass);
}

rp_result rp_inner_client_join(rp_inner_client *client, const rp_join_options *options) {
    if (client == NULL || options == NULL || options->size < sizeof *options) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the options are NULL, or their size is not set");
    }
    return options->token != NULL ? join_with_token(client, options)
                                  : join_without_token(client, options);
}

rp_result rp_inner_client_connect(rp_inner_client *client, const char *address) {
    return join_without_token(client, &(rp_join_options){.address = address});
}
