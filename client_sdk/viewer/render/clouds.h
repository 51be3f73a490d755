// The shapes of clouds.
#ifndef RP_VIEWER_RENDER_CLOUDS_H
#define RP_VIEWER_RENDER_CLOUDS_H

#include <epoxy/gl.h>

// A texture that repeats. Red is the thickness, and green and blue are its slopes, about a half.
GLuint rp_clouds_create(void);

#endif
