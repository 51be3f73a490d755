// Reads the master and the cuts of a cutscene.
#include "content/folder.h"
#include "cutscene/reader.h"

enum { MOST_CUT_FILES = 16, MOST_ERRORS = 100 };

#define FILE_KEYS "$schema", "version", "generated", "tracks"

static const rp_shape master_shape = {
    "cutscene's master", RP_WORDS(FILE_KEYS, "roles", "movie", "level", "stage", "wind")};
static const rp_shape generated_master_shape = {
    "master's generated part", RP_WORDS("rate", "roles", "cuts", "tracks", "sources")};
static const rp_shape role_shape = {
    "cutscene's role", RP_WORDS("model", "pawn", "face", "secondary", "nodes", "root", "settings")};
static const rp_shape entry_shape = {"master's cut", RP_WORDS("name", "first", "frames")};
static const rp_shape file_shape = {"file of a cut", RP_WORDS(FILE_KEYS)};
static const rp_shape generated_cut_shape = {
    "cut's generated part",
    RP_WORDS("frames", "locked", "source_first", "files", "tracks", "sources")};
static const rp_shape generated_file_shape = {"file's generated part",
                                              RP_WORDS("tracks", "sources")};

const rp_shape *const rp_screenplay_shapes[] = {
    &master_shape, &generated_master_shape, &role_shape,           &entry_shape,
    &file_shape,   &generated_cut_shape,    &generated_file_shape, &rp_cutscene_curve_shape,
    NULL};

static const char *const usual_files[] = {"characters.json", "effects.json", "lighting.json"};

double rp_exact_frame_rate(double rate) {
    double whole = ceil(rate);
    double slowed = whole * 1000 / 1001;
    return rate != whole && fabs(rate - slowed) < 0.005 ? slowed : rate;
}

static double read_rate(rp_report *report, const rp_value *value) {
    if (rp_expect_number(report, value, 1, 240, 0) == 0) {
        return 1;
    }
    return rp_exact_frame_rate(value->number);
}

static const char *const *read_nodes(rp_screenplay_reader *reader, const rp_value *list) {
    const char **nodes = RP_ARENA_NEW(reader->arena, const char *, list->count + 1);
    uint32_t count = 0;
    RP_EACH_VALUE (name, rp_expect_list(reader->report, list)) {
        nodes[count++] = rp_reader_text(reader, name);
    }
    return nodes;
}

static void read_role(rp_screenplay_reader *reader, const rp_value *value,
                      rp_screenplay_role *role) {
    if (!rp_expect_shape(reader->report, value, &role_shape)) {
        return;
    }
    RP_EACH_VALUE (member, value) {
        const char *key = member->key;
        if (strcmp(key, "model") == 0) {
            role->model = rp_reader_path(reader, member);
        } else if (strcmp(key, "face") == 0) {
            role->face = rp_reader_path(reader, member);
        } else if (strcmp(key, "secondary") == 0) {
            role->secondary = rp_reader_path(reader, member);
        } else if (strcmp(key, "pawn") == 0) {
            role->pawn = rp_reader_text(reader, member);
        } else if (strcmp(key, "root") == 0) {
            role->root = rp_reader_text(reader, member);
        } else if (strcmp(key, "nodes") == 0) {
            role->nodes = read_nodes(reader, member);
        } else if (strcmp(key, "settings") == 0) {
            role->settings = rp_reader_keep(reader, rp_expect_object(reader->report, member));
        }
    }
}

static void read_roles(rp_screenplay_reader *reader, const rp_value *object,
                       rp_screenplay_role *roles) {
    RP_EACH_VALUE (value, rp_expect_object(reader->report, object)) {
        if (rp_value_is_remark(value)) {
            continue;
        }
        uint32_t index = rp_names_find(&reader->role_names, value->key);
        if (index == RP_NO_NAME && reader->role_names.list.count == RP_MAX_SCREENPLAY_ROLES) {
            rp_report_error(reader->report, value->key_place, "a cutscene has at most %d roles",
                            RP_MAX_SCREENPLAY_ROLES);
            return;
        }
        if (index == RP_NO_NAME) {
            const char *name = rp_arena_format(reader->arena, "%s", value->key);
            index = rp_names_add(&reader->role_names, name);
            roles[index] = (rp_screenplay_role){
                name, "", "", "", "", "", .place = rp_reader_place(reader, value->key_place)};
        }
        read_role(reader, value, &roles[index]);
    }
}

static rp_screenplay_cut read_entry(rp_screenplay_reader *reader, const rp_value *entry,
                                    uint32_t first_frame) {
    rp_report *report = reader->report;
    rp_screenplay_cut cut = {.first_frame = first_frame,
                             .place = rp_reader_place(reader, entry->place)};
    entry = rp_expect_shape(report, entry, &entry_shape) ? entry : NULL;
    cut.name = rp_reader_text(reader, rp_expect_member(report, entry, "name"));
    cut.frame_count = rp_expect_whole(report, rp_expect_member(report, entry, "frames"), 1,
                                      RP_MAX_CUTSCENE_FRAMES, 1);
    return cut;
}

// It is held against what the one before says, so that one wrong length gives one error.
static uint32_t check_first(rp_report *report, const rp_value *entry, uint32_t expected) {
    const rp_value *value =
        entry->kind == RP_VALUE_OBJECT ? rp_expect_member(report, entry, "first") : NULL;
    uint32_t first = rp_expect_whole(report, value, 0, RP_MAX_CUTSCENE_FRAMES, expected);
    if (value != NULL && first != expected) {
        rp_report_error(report, value->place,
                        "this cut must begin at frame %u: cuts neither overlap nor leave gaps",
                        expected);
    }
    return first;
}

static rp_screenplay_cut *list_cuts(rp_screenplay_reader *reader, const rp_value *list,
                                    rp_screenplay *screenplay) {
    rp_report *report = reader->report;
    if (list != NULL && (list->count == 0 || list->count > RP_MAX_SCREENPLAY_CUTS)) {
        rp_report_error(report, list->place, "a cutscene has from 1 to %d cuts",
                        RP_MAX_SCREENPLAY_CUTS);
        return NULL;
    }
    rp_screenplay_cut *cuts = RP_ARENA_NEW(reader->arena, rp_screenplay_cut, rp_value_count(list));
    rp_names names = {0};
    uint32_t expected = 0;
    RP_EACH_VALUE (entry, list) {
        rp_screenplay_cut cut = read_entry(reader, entry, screenplay->frame_count);
        expected = check_first(report, entry, expected) + cut.frame_count;
        if (rp_names_find(&names, cut.name) != RP_NO_NAME) {
            rp_report_error(report, cut.place, "there is another cut named \"%s\"", cut.name);
        }
        rp_names_add(&names, cut.name);
        cuts[screenplay->cut_count++] = cut;
        screenplay->frame_count += cut.frame_count;
    }
    if (list != NULL && screenplay->frame_count > RP_MAX_CUTSCENE_FRAMES) {
        rp_report_error(report, list->place, "a cutscene has at most %d frames",
                        RP_MAX_CUTSCENE_FRAMES);
    }
    rp_names_release(&names);
    screenplay->cuts = cuts;
    return cuts;
}

// NULL if it is absent or no object.
static const rp_value *generated_part(rp_report *report, const rp_value *root,
                                      const rp_shape *shape) {
    const rp_value *part = shape == &generated_file_shape
                               ? rp_value_member(root, "generated")
                               : rp_expect_member(report, root, "generated");
    return rp_expect_shape(report, part, shape) ? part : NULL;
}

static rp_screenplay_cut *read_master(rp_screenplay_reader *reader, rp_screenplay *screenplay) {
    rp_report *report = reader->report;
    rp_place place = {rp_arena_format(reader->arena, "%smaster.json", reader->prefix), 1, 1};
    const rp_value *root = rp_reader_open(reader, "master.json", &master_shape, &place);
    const rp_value *generated = generated_part(report, root, &generated_master_shape);
    screenplay->rate = read_rate(report, rp_expect_member(report, generated, "rate"));
    screenplay->movie = rp_reader_text(reader, rp_value_member(root, "movie"));
    screenplay->level = rp_reader_text(reader, rp_value_member(root, "level"));
    screenplay->stage = rp_reader_text(reader, rp_value_member(root, "stage"));
    const rp_value *wind = rp_value_member(root, "wind");
    screenplay->wind = rp_expect_vector(report, wind, (rp_vec3){0});
    if (rp_vec3_length(screenplay->wind) > 100) {
        rp_report_error(report, wind->place, "the wind must be at most 100 metres a second");
    }
    rp_screenplay_role *roles =
        RP_ARENA_NEW(reader->arena, rp_screenplay_role, RP_MAX_SCREENPLAY_ROLES);
    read_roles(reader, rp_value_member(generated, "roles"), roles);
    read_roles(reader, rp_value_member(root, "roles"), roles);
    screenplay->roles = roles;
    screenplay->role_count = reader->role_names.list.count;
    rp_reader_add_tracks(reader, rp_value_member(generated, "tracks"));
    rp_reader_add_tracks(reader, rp_value_member(root, "tracks"));
    return list_cuts(reader, rp_expect_list(report, rp_expect_member(report, generated, "cuts")),
                     screenplay);
}

static void read_length(rp_report *report, const rp_value *generated, rp_screenplay_cut *cut) {
    const rp_value *value = rp_expect_member(report, generated, "frames");
    uint32_t count = rp_expect_whole(report, value, 1, RP_MAX_CUTSCENE_FRAMES, cut->frame_count);
    if (rp_expect_flag(report, rp_value_member(generated, "locked"), true) &&
        count != cut->frame_count) {
        rp_report_error(report, value->place,
                        "the length of \"%s\" is locked, but it is %u frames here and %u at %s:%u",
                        cut->name, count, cut->frame_count, cut->place.file, cut->place.line);
    }
    cut->source_first = rp_expect_number(report, rp_value_member(generated, "source_first"),
                                         -RP_MAX_CUTSCENE_FRAMES, RP_MAX_CUTSCENE_FRAMES, 0);
}

// People's tracks wait until the generated ones of all the cut's files are in.
typedef struct {
    const rp_value *tracks[1 + MOST_CUT_FILES];
    const char *shown_paths[1 + MOST_CUT_FILES];
    uint32_t count;
} polish;

static const rp_value *read_cut_file(rp_screenplay_reader *reader, const char *name,
                                     const rp_place *needed_at, polish *later) {
    const char *path = rp_arena_format(&reader->scratch, "cuts/%s/%s", reader->cut->name, name);
    const rp_value *root = rp_reader_open(reader, path, &file_shape, needed_at);
    const rp_value *generated = generated_part(
        reader->report, root, later->count == 0 ? &generated_cut_shape : &generated_file_shape);
    rp_reader_add_tracks(reader, rp_value_member(generated, "tracks"));
    later->tracks[later->count] = rp_value_member(root, "tracks");
    later->shown_paths[later->count++] = reader->shown_path;
    return generated;
}

static void read_cut_files(rp_screenplay_reader *reader, const rp_value *list, polish *later) {
    for (size_t index = 0; list == NULL && index < RP_COUNT_OF(usual_files); index++) {
        read_cut_file(reader, usual_files[index], NULL, later);
    }
    RP_EACH_VALUE (name, list) {
        if (later->count > MOST_CUT_FILES) {
            rp_report_error(reader->report, name->place, "a cut has at most %d other files",
                            MOST_CUT_FILES);
            return;
        }
        if (rp_expect_kind(reader->report, name, RP_VALUE_TEXT)) {
            read_cut_file(reader, name->text, &name->place, later);
        }
    }
}

static void read_cut(rp_screenplay_reader *reader, uint32_t last_end_frame) {
    rp_screenplay_cut *cut = reader->cut;
    rp_arena_release(&reader->scratch);
    polish later = {0};
    const rp_value *generated = read_cut_file(reader, "cut.json", &cut->place, &later);
    if (generated == NULL) {
        return;
    }
    read_length(reader->report, generated, cut);
    read_cut_files(reader, rp_expect_list(reader->report, rp_value_member(generated, "files")),
                   &later);
    for (uint32_t index = 0; index < later.count; index++) {
        reader->shown_path = later.shown_paths[index];
        rp_reader_add_tracks(reader, later.tracks[index]);
    }
    rp_reader_take_spans(reader, cut->first_frame, cut->first_frame + cut->frame_count,
                         last_end_frame);
    rp_reader_finish_cut(reader);
}

static void read_cuts(rp_screenplay_reader *reader, rp_screenplay_cut *cuts,
                      const rp_screenplay *screenplay) {
    uint32_t most_errors = reader->report->error_count + MOST_ERRORS;
    rp_reader_take_spans(reader, 0, screenplay->frame_count, screenplay->frame_count);
    rp_track_list master = reader->tracks;
    reader->tracks = (rp_track_list){0};
    for (uint32_t index = 0;
         index < screenplay->cut_count && reader->report->error_count < most_errors; index++) {
        reader->cut = &cuts[index];
        reader->tracks.count = 0;
        for (uint32_t track = 0; track < master.count; track++) {
            *RP_LIST_PUSH(reader->tracks) = master.items[track];
        }
        read_cut(reader, screenplay->frame_count);
    }
    rp_free((void *)master.items);
}

const rp_screenplay *rp_screenplay_read(const rp_content *content, const char *folder) {
    rp_arena *arena = content->arena;
    size_t length = strlen(folder);
    bool needs_slash = length > 0 && folder[length - 1] != '/';
    rp_screenplay_reader reader = {
        content->files, arena, content->report,
        .prefix = rp_arena_format(arena, "%s%s", folder, needs_slash ? "/" : "")};
    uint32_t earlier_errors = reader.report->error_count;
    rp_screenplay *screenplay = RP_ARENA_NEW(arena, rp_screenplay, 1);
    rp_screenplay_cut *cuts = read_master(&reader, screenplay);
    if (screenplay->cut_count > 0) {
        read_cuts(&reader, cuts, screenplay);
    }
    screenplay->span_count = reader.spans.count;
    screenplay->spans =
        rp_arena_copy(arena, reader.spans.items, reader.spans.count * sizeof(rp_screenplay_span));
    screenplay->event_count = reader.events.count;
    screenplay->events = rp_arena_copy(arena, reader.events.items,
                                       reader.events.count * sizeof(rp_screenplay_event));
    rp_free(reader.spans.items);
    rp_free(reader.events.items);
    rp_free((void *)reader.tracks.items);
    rp_names_release(&reader.role_names);
    rp_names_release(&reader.target_names);
    rp_names_release(&reader.voiced_lines);
    rp_arena_release(&reader.voiced_arena);
    rp_arena_release(&reader.scratch);
    return reader.report->error_count == earlier_errors ? screenplay : NULL;
}

uint32_t rp_screenplay_cut_at(const rp_screenplay *screenplay, uint32_t frame) {
    uint32_t cut = 0;
    while (cut + 1 < screenplay->cut_count && screenplay->cuts[cut + 1].first_frame <= frame) {
        cut++;
    }
    return cut;
}
