// The one order in which a game's files are read and packed, whatever a disk's is.
#ifndef RP_CONTENT_FILE_ORDER_H
#define RP_CONTENT_FILE_ORDER_H

#include "content/files.h"

// `files` may be NULL if there are none.
void rp_files_sort_by_path(rp_file *files, uint32_t count);

#endif
