// FBX becomes glTF on its way in, through the program riposte-fbx.
#ifndef RP_CUTSCENE_CONVERSION_H
#define RP_CUTSCENE_CONVERSION_H

#include "cutscene/cache.h"

// Of an FBX file's contents, in hexadecimal. NULL after reporting why it cannot be read.
const char *rp_fbx_digest(rp_build_cache *cache, const char *path);

// Writes `to` in the transaction. False after reporting why not.
bool rp_fbx_convert_within(rp_transaction *transaction, const char *from, const char *to);

#endif
