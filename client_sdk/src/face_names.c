// Apart from the rest of a face, so that a build without display code can keep it.
#include "face/channels.h"
#include "riposte/faces.h"

const char *rp_face_channel_name(uint32_t channel) {
    return channel < RP_CHANNEL_COUNT ? rp_channel_names[channel] : NULL;
}
