// How much work a frame may take. Each pass has its own table of what a preset means to it, and
// shaders compare QUALITY with LOW, MEDIUM and HIGH.
#ifndef RP_VIEWER_RENDER_QUALITY_H
#define RP_VIEWER_RENDER_QUALITY_H

typedef enum { RP_QUALITY_LOW, RP_QUALITY_MEDIUM, RP_QUALITY_HIGH, RP_QUALITIES } rp_quality;

// Ends with NULL.
extern const char *const rp_quality_names[];

#endif
