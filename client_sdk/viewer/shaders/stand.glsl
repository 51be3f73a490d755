// What a face of a stand is, as in render/stand_pass.c.
const int SLOPE = 1;
const int FRONT = 2;
const int BACK = 3;
const int ARCADE = 4;
