// The meshes of a glTF file node by node, with what their "extras" say of them.
#include "anim/gltf_meshes.h"
#include "content/folder.h"
#include "content/names.h"

typedef struct {
    rp_gltf *gltf;
    rp_node_tree *tree;
    rp_mesh_node *nodes;
    uint32_t *numbers;  // for each of the file's nodes: its own, or else its nearest ancestor's
    rp_names names;     // of the leaves
    uint32_t *by_names; // the leaf with each, or RP_NO_NODE if there are several
} tree_reader;

static const rp_value *extras_of(const rp_gltf *gltf, uint32_t index) {
    const rp_value *extras = rp_value_member(gltf->tables[RP_GLTF_NODES].items[index], "extras");
    return rp_value_is(extras, RP_VALUE_OBJECT) ? extras : NULL;
}

static float read_amount(rp_gltf *gltf, const rp_value *object, const char *key) {
    const rp_value *amount = rp_gltf_find(gltf, object, key, RP_VALUE_NUMBER);
    if (amount != NULL && (amount->number <= 0 || amount->number > 1e18)) {
        rp_gltf_fail(gltf, amount, "expected a number above 0, and at most 1e18");
    }
    return amount != NULL ? (float)amount->number : 0;
}

static void add_node(tree_reader *self, uint32_t index, uint32_t parent) {
    rp_gltf *gltf = self->gltf;
    rp_arena *arena = gltf->content->arena;
    const rp_value *extras = extras_of(gltf, index);
    const rp_value *material = rp_gltf_find(gltf, extras, "material", RP_VALUE_TEXT);
    rp_mesh_node *node = &self->nodes[self->tree->node_count++];
    *node = (rp_mesh_node){.name = rp_gltf_name(gltf, gltf->tables[RP_GLTF_NODES].items[index]),
                           .index = index,
                           .parent = parent,
                           .first_triangle = gltf->nodes[index].first_triangle,
                           .triangle_count = gltf->nodes[index].triangle_count,
                           .volume = read_amount(gltf, extras, "volume"),
                           .is_leaf = true};
    if (parent != RP_NO_NODE) {
        self->nodes[parent].is_leaf = false;
        node->depth = self->nodes[parent].depth + 1;
        node->material = self->nodes[parent].material;
        node->place = self->nodes[parent].place;
    }
    if (material != NULL) {
        node->material = rp_arena_copy(arena, material->text, strlen(material->text));
        node->place = (rp_place){rp_file_place(arena, &gltf->file).file, material->place.line,
                                 material->place.column};
    }
}

static void name_leaves(tree_reader *self) {
    for (uint32_t number = 0; number < self->tree->node_count; number++) {
        const char *name = self->nodes[number].name;
        uint32_t known =
            self->nodes[number].is_leaf ? rp_names_find(&self->names, name) : RP_NO_NAME;
        if (known != RP_NO_NAME) {
            self->by_names[known] = RP_NO_NODE;
        } else if (self->nodes[number].is_leaf) {
            self->by_names[self->names.list.count] = number;
            rp_names_add(&self->names, name);
        }
    }
}

// By its name, or by its index in the file.
static uint32_t find_leaf(tree_reader *self, const rp_value *reference, uint32_t own) {
    rp_gltf *gltf = self->gltf;
    uint32_t leaf = RP_NO_NODE;
    if (rp_value_is(reference, RP_VALUE_TEXT)) {
        uint32_t name = rp_names_find(&self->names, reference->text);
        leaf = name != RP_NO_NAME ? self->by_names[name] : RP_NO_NODE;
    } else {
        uint32_t index = rp_gltf_index(gltf, reference, &gltf->tables[RP_GLTF_NODES]);
        leaf = index != RP_GLTF_NONE && gltf->nodes[index].triangle_count > 0 ? self->numbers[index]
                                                                              : RP_NO_NODE;
    }
    if (leaf == RP_NO_NODE || leaf == own || !self->nodes[leaf].is_leaf) {
        rp_gltf_fail(gltf, reference,
                     "this must name exactly one other node that has a mesh, and none below it");
    }
    return leaf;
}

static rp_node_bond read_bond(rp_gltf *gltf, const rp_value *value, uint32_t own, uint32_t other) {
    const rp_value *object = value->kind == RP_VALUE_OBJECT ? value : NULL;
    float centre[3] = {0};
    float normal[3] = {0};
    rp_node_bond bond = {.nodes = {own, other}, .area = read_amount(gltf, object, "area")};
    bond.has_centre = rp_gltf_numbers(gltf, object, "centre", centre, 3);
    rp_gltf_numbers(gltf, object, "normal", normal, 3);
    bond.centre = (rp_vec3){centre[0], centre[1], centre[2]};
    bond.normal = (rp_vec3){normal[0], normal[1], normal[2]};
    return bond;
}

// Editors write a custom flag as true or as 1.
static bool says_yes(const rp_value *value) {
    return value != NULL && (value->kind == RP_VALUE_OBJECT || value->flag || value->number != 0);
}

static const rp_value *find_anchor(rp_gltf *gltf, const rp_value *extras) {
    const rp_value *anchor = gltf->has_failed ? NULL : rp_value_member(extras, "anchor");
    if (rp_value_is(anchor, RP_VALUE_TEXT) || rp_value_is(anchor, RP_VALUE_LIST)) {
        rp_gltf_fail(gltf, anchor, "expected true, false, a number or an object");
    }
    return anchor;
}

static void read_bonds_of(tree_reader *self, uint32_t number, rp_node_bond *bonds) {
    rp_gltf *gltf = self->gltf;
    rp_node_tree *tree = self->tree;
    const rp_value *extras = extras_of(gltf, self->nodes[number].index);
    const rp_value *list = rp_gltf_find(gltf, extras, "bonds", RP_VALUE_LIST);
    const rp_value *anchor = find_anchor(gltf, extras);
    if (!self->nodes[number].is_leaf && (rp_value_count(list) > 0 || says_yes(anchor))) {
        rp_gltf_fail(gltf, extras,
                     "only a node without meshes below it may have bonds or an anchor");
    }
    tree->has_bonds |= list != NULL;
    RP_EACH_VALUE (entry, list) {
        const rp_value *reference = rp_value_member(entry, "node");
        uint32_t other = find_leaf(self, reference != NULL ? reference : entry, number);
        bonds[tree->bond_count++] = read_bond(gltf, entry, number, other);
    }
    if (says_yes(anchor)) {
        tree->has_anchors = true;
        bonds[tree->bond_count++] = read_bond(gltf, anchor, number, RP_NO_NODE);
    }
}

static void read_bonds(tree_reader *self) {
    rp_gltf *gltf = self->gltf;
    size_t most = self->tree->node_count;
    for (uint32_t number = 0; number < self->tree->node_count; number++) {
        most += rp_value_count(
            rp_gltf_find(gltf, extras_of(gltf, self->nodes[number].index), "bonds", RP_VALUE_LIST));
    }
    rp_node_bond *bonds = RP_ARENA_NEW(gltf->content->arena, rp_node_bond, most);
    name_leaves(self);
    for (uint32_t number = 0; number < self->tree->node_count; number++) {
        read_bonds_of(self, number, bonds);
    }
    rp_names_release(&self->names);
    self->tree->bonds = bonds;
}

void rp_gltf_read_tree(rp_gltf *gltf, rp_node_tree *tree) {
    uint32_t count = gltf->tables[RP_GLTF_NODES].count;
    if (!rp_gltf_spend(gltf, NULL, count * (sizeof(rp_mesh_node) + RP_MAX_PATH_BYTES))) {
        return;
    }
    tree_reader self = {.gltf = gltf,
                        .tree = tree,
                        .nodes = RP_ARENA_NEW(gltf->content->arena, rp_mesh_node, count),
                        .numbers = RP_ARENA_NEW(&gltf->scratch, uint32_t, count),
                        .by_names = RP_ARENA_NEW(&gltf->scratch, uint32_t, count)};
    for (uint32_t position = 0; position < count; position++) {
        uint32_t index = gltf->node_order[position];
        const rp_gltf_node *node = &gltf->nodes[index];
        uint32_t parent = node->parent != RP_GLTF_NONE ? self.numbers[node->parent] : RP_NO_NODE;
        self.numbers[index] = node->triangle_count > 0 ? tree->node_count : parent;
        if (node->triangle_count > 0) {
            add_node(&self, index, parent);
        }
    }
    if (tree->node_count == 0) {
        rp_gltf_fail(gltf, NULL, "its scene has no triangles");
    }
    tree->nodes = self.nodes;
    read_bonds(&self);
}
