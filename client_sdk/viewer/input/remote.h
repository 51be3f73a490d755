// Steers a replay.
#ifndef RP_VIEWER_INPUT_REMOTE_H
#define RP_VIEWER_INPUT_REMOTE_H

#include "input/commands.h"
#include "riposte/client.h"

// Without a command, a digit seeks to that tenth. False if the client watches no replay, or neither
// means anything to one.
bool rp_remote_press(rp_client *client, rp_view_command command, rp_key key);

#endif
