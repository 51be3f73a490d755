// From a file's bytes to UTF-8 without a byte order mark, in which every line ends with LF.
#ifndef RP_CONTENT_DECODE_H
#define RP_CONTENT_DECODE_H

#include "content/folder.h"
#include "content/text.h"

typedef enum { RP_UNICODE_ONLY, RP_UNICODE_OR_WINDOWS_1252 } rp_encodings;

// Returns the text, for rp_free(), and sets the cursor to its start; or NULL after an error.
char *rp_file_decode(rp_folder *folder, const rp_file *file, rp_encodings encodings,
                     rp_cursor *cursor);

// For a file that is taken byte for byte, such as a secret. What to say if it begins with a byte
// order mark, which an editor adds and does not show; or NULL.
const char *rp_mark_complaint(const char *bytes, size_t size);

#endif
