// Both of these print why they fail.
#ifndef RP_VIEWER_APP_SCREENSHOT_H
#define RP_VIEWER_APP_SCREENSHOT_H

#include "render/image.h"

// Finds a bad path before the match is joined. It leaves the folder as it was.
bool rp_screenshot_check(const char *path);
bool rp_screenshot_save(const char *path, const rp_image *image);

#endif
