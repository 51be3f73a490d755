// The puppet's glTF file.
#ifndef RP_TESTS_POSES_PUPPET_MODEL_H
#define RP_TESTS_POSES_PUPPET_MODEL_H

#include "content/files.h"

// Adds models/puppet.bin, and gives the text of models/puppet.gltf with ' for ".
const char *puppet_model(rp_files *files, rp_arena *arena);

#endif
