#include "sim/service.h"

const rp_service rp_fate_service = {0};
