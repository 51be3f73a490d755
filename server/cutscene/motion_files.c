#include "cutscene/motion_files.h"

#include "content/text.h"
#include "cutscene/build.h"
#include "cutscene/conversion.h"
#include "cutscene/delivered_gltf.h"

#include <stdlib.h>

typedef struct {
    rp_transaction *transaction;
    const char *source;
    const char *path;
} motion_copy;

// NULL if it is not there.
static const char *absolute(rp_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real != NULL ? rp_arena_copy(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *rp_motion_locate(rp_transaction *transaction, const char *name) {
    rp_arena *arena = &transaction->arena;
    rp_place place = {name, 1, 1};
    if (!rp_is_motion_path(name)) {
        rp_report_error(transaction->report, place, "a motion is a .glb, .gltf or .fbx file");
        return NULL;
    }
    for (const char *const *folder =
             RP_WORDS(".", transaction->folder, rp_cutscene_game(transaction));
         *folder != NULL; folder++) {
        const char *path = rp_path_from(arena, *folder, name);
        if (absolute(arena, path) != NULL) {
            return rp_path_join(arena, absolute(arena, rp_folder_of(arena, path)),
                                rp_last_name(path));
        }
    }
    rp_report_error(transaction->report, place,
                    "there is no such file here, in the cutscene's folder or in the game's");
    return NULL;
}

static const char *uri_of(rp_arena *arena, const char *old, size_t kept_bytes, const char *name) {
    rp_text uri = {0};
    rp_text_add_bytes(&uri, old, kept_bytes);
    for (const char *at = name; *at != '\0'; at++) {
        bool is_reserved = strchr(" %#[]", *at) != NULL;
        rp_text_add(&uri,
                    rp_arena_format(arena, is_reserved ? "%%%02X" : "%c", (unsigned char)*at));
    }
    return rp_text_finish(&uri, arena);
}

void rp_motion_move_buffers(rp_transaction *transaction, const char *path, const char *home,
                            bool flattens, rp_buffer_mover move, void *context) {
    rp_document file;
    if (!rp_path_has_extension(path, ".gltf") || !rp_document_open(&file, transaction, path)) {
        return;
    }
    rp_arena *arena = &transaction->arena;
    rp_gltf gltf = {.content = &(rp_content){.report = transaction->report},
                    .file.path = home,
                    .root = file.root};
    rp_replacements uris = {0};
    uint32_t index = 0;
    RP_EACH_VALUE (buffer, rp_value_member(file.root, "buffers")) {
        const rp_value *uri = rp_value_member(buffer, "uri");
        bool is_file = rp_value_is(uri, RP_VALUE_TEXT) && strncmp(uri->text, "data:", 5) != 0;
        const char *old = is_file ? rp_gltf_path_of_uri(&gltf, uri) : NULL;
        const char *moved = old != NULL ? move(context, old, index++) : NULL;
        if (moved != NULL) {
            size_t kept_bytes = flattens ? 0 : (size_t)(rp_last_name(uri->text) - uri->text);
            const char *text = uri_of(arena, uri->text, kept_bytes, rp_last_name(moved));
            *RP_LIST_PUSH(uris) = (rp_replacement){uri, rp_add_text(arena, NULL, NULL, text)};
        }
    }
    rp_arena_release(&gltf.scratch);
    rp_document_replace_all(&file, &uris);
}

static bool copy_file(rp_transaction *transaction, const char *source, const char *path) {
    if (!rp_transaction_has(transaction, source)) {
        rp_report_error(transaction->report, rp_transaction_place(transaction, source),
                        "this file is missing");
    }
    const rp_file *file = rp_transaction_read(transaction, source);
    if (file != NULL) {
        rp_transaction_write(transaction, path, file->bytes, file->size);
    }
    return file != NULL;
}

static const char *copy_buffer(void *context, const char *buffer, uint32_t index) {
    const motion_copy *copy = context;
    rp_arena *arena = &copy->transaction->arena;
    const char *name = rp_with_extension(arena, rp_last_name(copy->path), ".bin");
    name = index > 0 ? rp_arena_format(arena, "%u.%s", index, name) : name;
    const char *path = rp_path_join(arena, rp_folder_of(arena, copy->path), name);
    copy_file(copy->transaction, rp_arena_format(arena, "/%s", buffer), path);
    return path;
}

void rp_motion_copy(rp_transaction *transaction, const char *source, const char *path) {
    if (copy_file(transaction, source, path)) {
        rp_motion_move_buffers(transaction, path, source, true, copy_buffer,
                               &(motion_copy){transaction, source, path});
    }
}

// NULL unless it is under that folder.
static const char *path_within(const char *path, const char *folder) {
    size_t length = folder != NULL ? strlen(folder) : 0;
    return folder != NULL && strncmp(path, folder, length) == 0 && path[length] == '/'
               ? path + length + 1
               : NULL;
}

// Other cuts may play what is there, so it is not replaced.
static const char *copy_to_library(rp_transaction *transaction, const char *source) {
    rp_arena *arena = &transaction->arena;
    bool is_fbx = rp_path_has_extension(source, ".fbx");
    const char *name =
        is_fbx ? rp_with_extension(arena, rp_last_name(source), ".glb") : rp_last_name(source);
    const char *path = rp_path_join(arena, RP_LIBRARY_FOLDER, name);
    const char *const paths[] = {path, rp_with_extension(arena, path, ".bin")};
    const rp_file *before[] = {rp_transaction_read(transaction, paths[0]),
                               rp_transaction_read(transaction, paths[1])};
    if (is_fbx) {
        rp_fbx_convert_within(transaction, source, path);
    } else {
        rp_motion_copy(transaction, source, path);
    }
    for (size_t index = 0; index < RP_COUNT_OF(paths); index++) {
        if (before[index] != NULL &&
            !rp_file_has_same_bytes(before[index],
                                    rp_transaction_read(transaction, paths[index]))) {
            rp_report_error(
                transaction->report, rp_transaction_place(transaction, paths[index]),
                "this differs from %s, which would replace it; rename or remove one of them",
                source);
        }
    }
    return path;
}

static void choose_clip(rp_transaction *transaction, rp_gltf *gltf, rp_place place,
                        rp_motion_summary *clip) {
    const rp_gltf_list *animations = &gltf->tables[RP_GLTF_ANIMATIONS];
    rp_text names = {0};
    for (uint32_t index = 0; index < animations->count; index++) {
        const char *name = rp_arena_format(&transaction->arena, "%s",
                                           rp_gltf_name(gltf, animations->items[index]));
        if (clip->clip == NULL || rp_name_compare(clip->clip, name) == 0) {
            clip->clip = name;
            rp_motion_measure(gltf, animations->items[index], clip);
            break;
        }
        rp_text_add(&names, index > 0 ? ", " : "");
        rp_text_add(&names, name[0] != '\0' ? name : "one without a name");
    }
    if (!clip->has_keys && names.count > 0) {
        rp_report_error(transaction->report, place, "unknown clip \"%s\"; this file has %s",
                        clip->clip, names.items);
    } else if (!clip->has_keys) {
        rp_report_error(transaction->report, place, "this file has no animation");
    }
    rp_free(names.items);
}

const char *rp_motion_adopt(rp_transaction *transaction, const char *name,
                            rp_motion_summary *clip) {
    const char *source = rp_motion_locate(transaction, name);
    if (source == NULL) {
        return NULL;
    }
    const char *path = path_within(source, absolute(&transaction->arena, transaction->folder));
    const char *in_game = path == NULL ? path_within(source, rp_cutscene_game(transaction)) : NULL;
    bool is_art = in_game != NULL &&
                  (path_within(in_game, "art") != NULL || path_within(in_game, "models") != NULL);
    if (rp_path_has_extension(source, ".fbx") || (path == NULL && !is_art)) {
        path = copy_to_library(transaction, source);
    }
    const char *readable = path != NULL ? path : source;
    if (transaction->report->error_count == 0) {
        rp_delivered_gltf opened;
        if (rp_delivered_gltf_open(&opened, transaction, readable)) {
            choose_clip(transaction, &opened.gltf, rp_transaction_place(transaction, readable),
                        clip);
        }
        rp_delivered_gltf_close(&opened);
    }
    path = path != NULL ? path : in_game;
    return clip->has_keys ? path : NULL;
}
