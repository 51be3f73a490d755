// The answer of rp_version and rp_server_version.
#ifndef RP_NET_VERSION_H
#define RP_NET_VERSION_H

#include "net/letters.h"
#include "riposte/base.h"

static inline rp_result rp_tell_version(rp_version_info *version, uint32_t features) {
    if (version == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    *version = (rp_version_info){.major = RP_VERSION_MAJOR,
                                 .minor = RP_VERSION_MINOR,
                                 .patch = RP_VERSION_PATCH,
                                 .abi = RP_ABI_VERSION,
                                 .protocol = RP_PROTOCOL_VERSION,
                                 .rules = RP_RULES_VERSION,
                                 .features = features};
    return RP_OK;
}

#endif
