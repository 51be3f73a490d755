// Numbers a game's tags, with their parents, and resolves Unreal's redirects.
#include "ability/passes.h"

#include <stdlib.h>

const rp_shape rp_tag_shape = {"tag", RP_WORDS("visibility")};

typedef struct {
    const char *name;
    rp_place place;
    const rp_value *visibility;
} declaration;

typedef struct {
    rp_compiler *compiler;
    rp_names names;
    RP_LIST(declaration) list;
} declarations;

static const char *flaw_of(const char *name) {
    size_t length = strlen(name);
    if (length == 0 || name[0] == '.' || name[length - 1] == '.' || strstr(name, "..") != NULL) {
        return "it has an empty part";
    }
    if (length > RP_MAX_TAG_BYTES) {
        return "it is longer than 256 bytes";
    }
    for (const char *letter = name; *letter != '\0'; letter++) {
        if ((unsigned char)*letter < ' ' || strchr("\"',()", *letter) != NULL) {
            return "it has a quote, a comma, a bracket or a control character";
        }
    }
    return name[0] == ' ' || name[length - 1] == ' ' ? "it begins or ends with a space" : NULL;
}

static declaration *declare(declarations *tags, const char *name, rp_place place) {
    uint32_t number = rp_names_add(&tags->names, name);
    if (number == tags->list.count) {
        *RP_LIST_PUSH(tags->list) = (declaration){.name = name, .place = place};
    }
    return &tags->list.items[number];
}

static declaration *declare_with_parents(declarations *tags, const char *name, rp_place place) {
    rp_report *report = tags->compiler->report;
    const char *flaw = flaw_of(name);
    if (flaw != NULL) {
        rp_report_error(report, place, "\"%s\" cannot be a tag: %s", name, flaw);
        return NULL;
    }
    if (tags->list.count > RP_MAX_TAGS) {
        return NULL;
    }
    for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        declare(tags, rp_arena_copy(tags->compiler->arena, name, (size_t)(dot - name)), place);
    }
    declaration *declared = declare(tags, name, place);
    if (tags->list.count > RP_MAX_TAGS) {
        rp_report_error(report, place,
                        "too many tags: a game may have at most %d, parents included", RP_MAX_TAGS);
    }
    return declared;
}

static void declare_definition(declarations *tags, const rp_value *definition) {
    rp_compiler *compiler = tags->compiler;
    declaration *declared = declare_with_parents(tags, definition->key, definition->key_place);
    if (declared == NULL || !rp_expect_shape(compiler->report, definition, &rp_tag_shape)) {
        return;
    }
    const rp_value *visibility = rp_value_member(definition, "visibility");
    const rp_value *earlier = declared->visibility;
    if (!rp_expect_kind(compiler->report, visibility, RP_VALUE_TEXT)) {
        return;
    }
    if (earlier != NULL && !rp_value_says(earlier, visibility->text)) {
        rp_report_error(compiler->report, visibility->place,
                        "the tag \"%s\" has another visibility at %s:%u:%u", declared->name,
                        earlier->place.file, earlier->place.line, earlier->place.column);
    }
    declared->visibility = visibility;
}

// A dot sorts before any letter, which puts each tag's descendants straight after it.
static int depth_first_rank(char letter) {
    if (letter == '.') {
        return 1;
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

static int compare_depth_first(const void *first, const void *second) {
    const char *left = ((const declaration *)first)->name;
    const char *right = ((const declaration *)second)->name;
    while (*left != '\0' && depth_first_rank(*left) == depth_first_rank(*right)) {
        left++;
        right++;
    }
    return depth_first_rank(*left) - depth_first_rank(*right);
}

static uint16_t parent_of(const rp_rules *rules, const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot == NULL) {
        return RP_NONE;
    }
    char parent[RP_MAX_TAG_BYTES + 1] = {0};
    memcpy(parent, name, (size_t)(dot - name));
    return (uint16_t)rp_names_find(&rules->tag_names, parent);
}

static void number_tags(declarations *tags) {
    rp_rules *rules = tags->compiler->rules;
    if (tags->list.count > 0) {
        qsort(tags->list.items, tags->list.count, sizeof(declaration), compare_depth_first);
    }
    rules->tag_count = tags->list.count;
    rules->tags = RP_ARENA_NEW(tags->compiler->arena, rp_tag, rules->tag_count);
    for (uint32_t id = 0; id < rules->tag_count; id++) {
        const declaration *declared = &tags->list.items[id];
        rp_names_add(&rules->tag_names, declared->name);
        uint16_t parent = parent_of(rules, declared->name);
        rp_visibility inherited =
            parent != RP_NONE ? rules->tags[parent].visibility : RP_SEEN_BY_ALL;
        rules->tags[id] = (rp_tag){
            .name = declared->name,
            .place = declared->place,
            .parent = parent,
            .visibility = rp_compile_visibility(tags->compiler, declared->visibility, inherited),
        };
        for (uint16_t above = (uint16_t)id; above != RP_NONE; above = rules->tags[above].parent) {
            rules->tags[above].end = (uint16_t)(id + 1);
        }
    }
}

typedef struct {
    rp_names old_names;
    RP_LIST(rp_value) targets;
} redirects;

static redirects gather_redirects(rp_compiler *compiler, const rp_value *given) {
    redirects found = {0};
    rp_count_within(compiler, given, RP_MAX_TAGS / 2);
    RP_EACH_VALUE (redirect, given) {
        if (rp_name_compare(redirect->key, redirect->text) == 0 ||
            found.targets.count == RP_MAX_TAGS / 2) {
            continue;
        }
        uint32_t number = rp_names_add(&found.old_names, redirect->key);
        if (number == found.targets.count) {
            *RP_LIST_PUSH(found.targets) = *redirect;
        } else if (rp_name_compare(found.targets.items[number].text, redirect->text) != 0) {
            rp_report_error(compiler->report, redirect->key_place,
                            "the tag \"%s\" is already redirected to \"%s\"", redirect->key,
                            found.targets.items[number].text);
        }
    }
    return found;
}

static uint16_t follow_redirect(rp_compiler *compiler, const redirects *all, uint32_t first) {
    const rp_value *last = &all->targets.items[first];
    for (uint32_t hops = 0; hops < RP_MAX_NESTING; hops++) {
        uint32_t next = rp_names_find(&all->old_names, last->text);
        if (next == RP_NO_NAME) {
            return (uint16_t)rp_names_resolve(&compiler->rules->tag_names, last->text, "tag",
                                              last->place, compiler->report);
        }
        last = &all->targets.items[next];
    }
    rp_report_error(compiler->report, all->targets.items[first].key_place,
                    "the redirects from the tag \"%s\" form a cycle, or a chain of more than %d",
                    all->targets.items[first].key, RP_MAX_NESTING);
    return RP_NONE;
}

// An old name that is still the parent of a tag stays a tag.
static void add_old_names(rp_compiler *compiler, const redirects *all) {
    rp_rules *rules = compiler->rules;
    uint16_t *ends = RP_ARENA_NEW(compiler->arena, uint16_t, all->targets.count);
    for (uint32_t index = 0; index < all->targets.count; index++) {
        ends[index] = follow_redirect(compiler, all, index);
    }
    rules->redirects = RP_ARENA_NEW(compiler->arena, uint16_t, all->targets.count);
    for (uint32_t index = 0; index < all->targets.count; index++) {
        uint32_t number = rp_names_add(&rules->tag_names, all->targets.items[index].key);
        if (number >= rules->tag_count) {
            rules->redirects[number - rules->tag_count] = ends[index];
        }
    }
}

void rp_declare_tags(rp_compiler *compiler) {
    const rp_value *given_redirects = NULL;
    const rp_value *definitions = rp_content_tags(compiler->content, &given_redirects);
    redirects all = gather_redirects(compiler, given_redirects);
    declarations tags = {.compiler = compiler};
    RP_EACH_VALUE (definition, definitions) {
        if (rp_names_find(&all.old_names, definition->key) == RP_NO_NAME) {
            declare_definition(&tags, definition);
        }
    }
    number_tags(&tags);
    add_old_names(compiler, &all);
    rp_names_release(&tags.names);
    rp_free(tags.list.items);
    rp_names_release(&all.old_names);
    rp_free(all.targets.items);
}
