// A frontend's set of files.
#ifndef RP_SDK_ART_H
#define RP_SDK_ART_H

#include "content/content.h"
#include "riposte/client.h"

struct rp_art {
    rp_files files;
    rp_arena arena; // of what is read from them
    rp_report report;
    uint32_t told_count; // of the report's findings
};

#endif
