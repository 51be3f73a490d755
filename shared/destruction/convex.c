#include "destruction/convex.h"

// A corner this near to a cutting plane lies on it.
static const float on_plane_metres = 2e-5F;

enum { MAX_RIM = RP_MAX_CONVEX_FACES };

// The corners of the face that a cut makes.
typedef struct {
    rp_vec3 points[MAX_RIM];
    uint32_t count;
} rim;

void rp_carving_begin_box(rp_carving *carving, rp_box box) {
    // Bits 0, 1 and 2 of a corner choose the upper x, y and z.
    static const uint8_t corners[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                          {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const rp_vec3 normals[6] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                       {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    carving->face_count = 6;
    carving->corner_count = 0;
    for (uint32_t face = 0; face < 6; face++) {
        float distance = rp_vec3_dot(normals[face], face % 2 == 0 ? box.lowest : box.highest);
        carving->faces[face] =
            (rp_face){{normals[face], distance}, (uint16_t)carving->corner_count, 4, false};
        for (uint32_t index = 0; index < 4; index++) {
            uint8_t bits = corners[face][index];
            carving->corners[carving->corner_count++] = (rp_vec3){
                bits & 1 ? box.highest.x : box.lowest.x, bits & 2 ? box.highest.y : box.lowest.y,
                bits & 4 ? box.highest.z : box.lowest.z};
        }
    }
}

void rp_carving_begin(rp_carving *carving, const rp_convex *convex) {
    memcpy(carving->faces, convex->faces, sizeof(rp_face) * convex->face_count);
    memcpy(carving->corners, convex->corners, sizeof(rp_vec3) * convex->corner_count);
    carving->face_count = convex->face_count;
    carving->corner_count = convex->corner_count;
}

static float height_over(const rp_plane *plane, rp_vec3 point) {
    float height = rp_plane_height(plane, point);
    return fabsf(height) <= on_plane_metres ? 0 : height;
}

// Always from the inner end, so that both faces of an edge get the same bits.
static rp_vec3 crossing_of(rp_vec3 inner, float inner_height, rp_vec3 outer, float outer_height) {
    return rp_vec3_blend(inner, outer, inner_height / (inner_height - outer_height));
}

static void add_to_rim(rim *edge, rp_vec3 point) {
    if (edge == NULL) {
        return;
    }
    for (uint32_t index = 0; index < edge->count; index++) {
        if (rp_vec3_distance(edge->points[index], point) <= on_plane_metres) {
            return;
        }
    }
    if (edge->count < MAX_RIM) {
        edge->points[edge->count++] = point;
    }
}

// Rounding can make a polygon cross the plane more than twice, so the room is checked.
static uint32_t clip(const rp_vec3 *corners, uint32_t count, const rp_plane *plane, rp_vec3 *kept,
                     rim *edge) {
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 from = corners[index];
        rp_vec3 to = corners[(index + 1) % count];
        float from_height = height_over(plane, from);
        float to_height = height_over(plane, to);
        if (from_height <= 0 && kept_count <= count) {
            kept[kept_count++] = from;
        }
        if (from_height == 0) {
            add_to_rim(edge, from);
        } else if (from_height * to_height < 0 && kept_count <= count) {
            kept[kept_count] = from_height < 0 ? crossing_of(from, from_height, to, to_height)
                                               : crossing_of(to, to_height, from, from_height);
            add_to_rim(edge, kept[kept_count++]);
        }
    }
    return kept_count >= 3 ? kept_count : 0;
}

uint32_t rp_polygon_clip(const rp_vec3 *corners, uint32_t count, const rp_plane *plane,
                         rp_vec3 *kept) {
    return clip(corners, count, plane, kept, NULL);
}

// Grows with the angle of (x, y), from 0 up to 4.
static float rank_of_angle(float x, float y) {
    float share = x / rp_max(fabsf(x) + fabsf(y), FLT_MIN);
    return y < 0 ? 3 + share : 1 - share;
}

static void sort_around(rim *edge, rp_vec3 normal) {
    rp_vec3 centre = {0};
    for (uint32_t index = 0; index < edge->count; index++) {
        centre = rp_vec3_along(centre, edge->points[index], 1 / (float)edge->count);
    }
    rp_vec3 across = rp_vec3_normalize(rp_vec3_subtract(edge->points[0], centre));
    rp_vec3 along = rp_vec3_cross(normal, across);
    float ranks[MAX_RIM] = {0};
    for (uint32_t index = 1; index < edge->count; index++) {
        rp_vec3 point = edge->points[index];
        rp_vec3 offset = rp_vec3_subtract(point, centre);
        float rank = rank_of_angle(rp_vec3_dot(offset, across), rp_vec3_dot(offset, along));
        uint32_t place = index;
        for (; place > 1 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            edge->points[place] = edge->points[place - 1];
        }
        ranks[place] = rank;
        edge->points[place] = point;
    }
}

static bool add_face(rp_carving *carving, rp_face face, const rp_vec3 *corners, uint32_t count) {
    if (count < 3) {
        return true;
    }
    if (carving->face_count == RP_MAX_CONVEX_FACES || count > MAX_RIM ||
        count > RP_MAX_CONVEX_CORNERS - carving->corner_count) {
        return false;
    }
    face.first_corner = (uint16_t)carving->corner_count;
    face.corner_count = (uint8_t)count;
    carving->faces[carving->face_count++] = face;
    memcpy(carving->corners + carving->corner_count, corners, sizeof *corners * count);
    carving->corner_count += count;
    return true;
}

static bool cut_through(rp_carving *carving, rp_plane plane, bool is_inner) {
    rp_carving result;
    result.face_count = 0;
    result.corner_count = 0;
    rim edge;
    edge.count = 0;
    for (uint32_t index = 0; index < carving->face_count; index++) {
        rp_face face = carving->faces[index];
        rp_vec3 kept[MAX_RIM + 1];
        uint32_t count =
            clip(carving->corners + face.first_corner, face.corner_count, &plane, kept, &edge);
        if (!add_face(&result, face, kept, count)) {
            return false;
        }
    }
    if (edge.count >= 3) {
        sort_around(&edge, plane.normal);
    }
    if (!add_face(&result, (rp_face){.plane = plane, .is_inner = is_inner}, edge.points,
                  edge.count)) {
        return false;
    }
    rp_convex view = rp_carving_view(&result);
    rp_carving_begin(carving, &view);
    return true;
}

bool rp_carving_cut(rp_carving *carving, rp_plane plane, bool is_inner) {
    bool has_inside = false;
    bool has_outside = false;
    for (uint32_t index = 0; index < carving->corner_count; index++) {
        float height = height_over(&plane, carving->corners[index]);
        has_inside |= height < 0;
        has_outside |= height > 0;
    }
    if (!has_inside) {
        carving->face_count = 0;
        carving->corner_count = 0;
        return true;
    }
    return !has_outside || cut_through(carving, plane, is_inner);
}

rp_convex rp_convex_copy(rp_arena *arena, const rp_convex *convex) {
    return (rp_convex){
        rp_arena_copy(arena, convex->faces, sizeof(rp_face) * convex->face_count),
        rp_arena_copy(arena, convex->corners, sizeof(rp_vec3) * convex->corner_count),
        convex->face_count, convex->corner_count};
}

rp_box rp_convex_box(const rp_convex *convex) {
    rp_box box = RP_NO_BOX;
    for (uint32_t index = 0; index < convex->corner_count; index++) {
        box = rp_box_join(box, (rp_box){convex->corners[index], convex->corners[index]});
    }
    return box;
}

float rp_polygon_measure(const rp_vec3 *corners, uint32_t count, rp_vec3 *centre) {
    float area = 0;
    rp_vec3 moment = {0};
    for (uint32_t index = 2; index < count; index++) {
        rp_vec3 first = rp_vec3_subtract(corners[index - 1], corners[0]);
        rp_vec3 second = rp_vec3_subtract(corners[index], corners[0]);
        float slice = rp_vec3_length(rp_vec3_cross(first, second)) / 2;
        area += slice;
        moment = rp_vec3_along(moment, rp_vec3_add(first, second), slice / 3);
    }
    *centre = area > 0 ? rp_vec3_along(corners[0], moment, 1 / area) : (rp_vec3){0};
    return area;
}
