// A face's description and a voice track, which the face then speaks.
#include "fuzz/playing.h"
#include "riposte/faces.h"

enum { MOMENTS = 12, ROOM = 128 };

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    rp_art *art = art_of_files(&files);
    for (int moment = -1; moment < MOMENTS; moment++) {
        rp_face_direction direction = {.size = sizeof direction,
                                       .face = "face.json",
                                       .track = "line.voice.json",
                                       .seconds = moment * 0.17,
                                       .gaze = {1, 1, 1}};
        rp_face_info info;
        rp_morph_weight morphs[ROOM];
        size_t count = rp_art_face(art, &direction, &info) == RP_OK
                           ? rp_art_face_morphs(art, direction.face, &info, morphs, ROOM)
                           : 0;
        for (size_t index = 0; index < count && index < ROOM; index++) {
            FUZZ_REQUIRE(morphs[index].weight >= 0 && morphs[index].weight <= 1);
        }
    }
    rp_files_release(&files);
    parts_release(&parts);
    return finish_art(art);
}
