// Apart from the reading of headings, which would otherwise need the physics library.
#include "replay/heading.h"

#include "base/date.h"
#include "net/wire.h"
#include "physics/physics.h"
#include "replay/format.h"

#include <stdio.h>
#include <time.h>

#if defined(__x86_64__)
#define PROCESSOR "x86-64"
#elif defined(__aarch64__)
#define PROCESSOR "arm64"
#else
#define PROCESSOR "other"
#endif

rp_heading rp_heading_of_now(const char *session) {
    rp_heading heading = {.format = RP_REPLAY_VERSION,
                          .track = RP_TRACK_VERSION,
                          .rules = RP_RULES_VERSION,
                          .protocol = RP_PROTOCOL_VERSION,
                          .part = 1,
                          .riposte = RP_VERSION,
                          .processor = PROCESSOR};
    rp_physics_name(heading.physics, sizeof heading.physics);
    snprintf(heading.session, sizeof heading.session, "%s", session);
    rp_date_print(time(NULL), heading.began, sizeof heading.began);
    return heading;
}
