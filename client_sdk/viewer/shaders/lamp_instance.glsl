// rp_lamp_instance, of render/lamp_pass.h.
layout(location = 0) in vec4 position_and_range;
layout(location = 1) in vec4 light_and_beam;
layout(location = 2) in vec4 direction_and_cone;
layout(location = 3) in vec4 across_and_softness;
layout(location = 4) in vec3 bulb_flame_pattern;
