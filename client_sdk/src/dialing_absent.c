// Stands in for dialing.c in a build without ENet.
#include "base/display.h"
#include "net/version.h"
#include "src/client.h"

#include <stdio.h>

static const char cause[] = "this build has no UDP: use rp_client_join_link";

rp_result rp_version(rp_version_info *version) {
    return rp_tell_version(version, RP_HAS_DISPLAY ? RP_FEATURE_DISPLAY : 0);
}

rp_result rp_resolve(const char *name_and_port, rp_resolution *resolution) {
    if (name_and_port == NULL || resolution == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    *resolution = (rp_resolution){0};
    snprintf(resolution->error, sizeof resolution->error, "%s", cause);
    return RP_ERROR_UNSUPPORTED;
}

rp_result rp_inner_client_join(rp_inner_client *client, const rp_join_options *options) {
    (void)options;
    return rp_client_fail(client, RP_ERROR_UNSUPPORTED, "%s", cause);
}

rp_result rp_inner_client_connect(rp_inner_client *client, const char *address) {
    (void)address;
    return rp_client_fail(client, RP_ERROR_UNSUPPORTED, "%s", cause);
}
