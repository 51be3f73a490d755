// Writes timelines in the JSON of the Trace Event Format, which Perfetto opens.
#ifndef RP_HOST_TRACE_FORMAT_H
#define RP_HOST_TRACE_FORMAT_H

#include "content/text.h"
#include "host/timeline.h"

// There is a timeline for each worker. Times are given from `origin`, which none may be before.
void rp_trace_format(rp_text *text, const rp_timeline *timelines, uint32_t count, uint64_t origin);

#endif
