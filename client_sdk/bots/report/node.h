// Checked reading of JSON that a program wrote. Such a file can be far larger than a game's, and
// has very long lines, so a fault's place is a path: stages[2].counts.joined.
#ifndef RP_BOTS_REPORT_NODE_H
#define RP_BOTS_REPORT_NODE_H

#include "base/arena.h"

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    rp_arena *arena;
    const char *file_name;
    const char *fault; // the first, or NULL
} rp_json_source;

// After a fault the functions give harmless values, and loops end.
typedef struct rp_json_node {
    rp_json_source *source;
    const struct rp_json_node *parent;
    const cJSON *json; // NULL if absent
    const char *key;   // NULL in a list
    uint32_t index;
} rp_json_node;

// For cJSON_Delete. NULL after a fault, whose place is a line and a column.
cJSON *rp_node_parse(rp_json_source *source, const char *text, size_t size);

void rp_node_fault(const rp_json_node *node, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

rp_json_node rp_node_member(const rp_json_node *object, const char *key);

// It must be an object with no keys but these, which end with NULL, and with none of them twice.
void rp_node_expect_keys(const rp_json_node *object, const char *const *keys);

// Without a JSON value after the last entry.
rp_json_node rp_node_first(const rp_json_node *container, bool is_object);
rp_json_node rp_node_next(const rp_json_node *entry);

#define RP_EACH_NODE(entry, container, is_object)                                        \
    for (rp_json_node entry = rp_node_first(container, is_object); (entry).json != NULL; \
         (entry) = rp_node_next(&(entry)))

uint64_t rp_node_whole(const rp_json_node *node, uint64_t minimum, uint64_t maximum);
bool rp_node_flag(const rp_json_node *node);
const char *rp_node_text(const rp_json_node *node);

#endif
