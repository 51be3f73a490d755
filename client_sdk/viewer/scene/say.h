// Messages for the terminal. They may quote a server, so control characters are replaced.
#ifndef RP_VIEWER_SCENE_SAY_H
#define RP_VIEWER_SCENE_SAY_H

#include <stdbool.h>

// To standard error. Always gives false.
__attribute__((format(printf, 1, 2))) bool rp_say_failure(const char *format, ...);
void rp_say_news(const char *text);

#endif
