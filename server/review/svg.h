// What SVG pictures share. Lengths are pixels.
#ifndef RP_REVIEW_SVG_H
#define RP_REVIEW_SVG_H

#include "review/graph.h"

enum { RP_SVG_MARGIN = 20, RP_SVG_HEADER = 90 };

// Opens a blank picture.
void rp_svg_open(FILE *stream, double width, double height);

// Opens a graph's picture, with its title, a caption and the legend.
void rp_svg_begin(FILE *stream, const rp_graph *graph, double width, double height,
                  const char *caption);

void rp_svg_write_text(FILE *stream, const char *text);

// Of the text in the picture's font.
double rp_svg_text_width(const char *text);

// What a browser shows under the pointer, for a node that acts alike on those from `to` to `last`.
void rp_svg_write_tip(FILE *stream, const rp_graph *graph, uint32_t from, uint32_t to,
                      uint32_t last);

void rp_svg_write_ring(const rp_graph *graph, FILE *stream);
void rp_svg_write_grid(const rp_graph *graph, FILE *stream);

#endif
