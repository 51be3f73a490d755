#include "content/emotions.h"

#include <stddef.h>

const char *const rp_emotion_names[] = {"joy", "anger", "sadness", "calm", "excitement", NULL};
