// The keys that steer a replay.
#ifndef RP_VIEWER_APP_REMOTE_H
#define RP_VIEWER_APP_REMOTE_H

#include "app/keys.h"
#include "riposte/client.h"

// False if the client watches no replay, or the key means nothing to one.
bool rp_remote_press(rp_client *client, rp_key key);

#endif
