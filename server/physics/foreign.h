// back_end.h, for a back end in C++.
#ifndef RP_PHYSICS_FOREIGN_H
#define RP_PHYSICS_FOREIGN_H

// The headers are C, whose compound literals C++ knows only as an extension.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#include <math.h>
extern "C" {
#include "physics/back_end.h"
}
#pragma GCC diagnostic pop

#endif
