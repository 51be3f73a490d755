#include "destruction/assembly.h"

#include "destruction/bonding.h"

uint32_t rp_assembly_add(rp_assembly *assembly, const rp_convex *convex, rp_part_traits traits) {
    uint32_t number = assembly->parts.count;
    *RP_LIST_PUSH(assembly->parts) = (rp_part){.box = rp_convex_box(convex),
                                               .parent = traits.parent,
                                               .convex = rp_convex_copy(assembly->arena, convex),
                                               .mass = rp_convex_mass(convex, traits.density),
                                               .colour = traits.look->colour,
                                               .material = traits.material,
                                               .look = traits.look};
    *RP_LIST_PUSH(assembly->families) = traits.family;
    rp_assembly_spend(assembly, RP_WORK_OF_BYTE *
                                    (2 * sizeof(rp_part) + sizeof(rp_face) * convex->face_count +
                                     sizeof(rp_vec3) * convex->corner_count));
    rp_part *parts = assembly->parts.items;
    for (uint32_t part = number; part != RP_NO_PART; part = parts[part].parent) {
        parts[part].end = number + 1;
        parts[part].box = rp_box_join(parts[part].box, parts[number].box);
    }
    return number;
}

static void sum_masses(const rp_structure *structure, rp_part *parts) {
    for (uint32_t part = structure->part_count; part-- > 0;) {
        rp_mass sum = rp_is_leaf(structure, part) ? parts[part].mass : (rp_mass){0};
        RP_EACH_CHILD (child, structure, part) {
            sum = rp_mass_join(&sum, &parts[child].mass);
        }
        parts[part].mass = sum;
    }
}

static rp_box_tree plant_roots(rp_arena *arena, const rp_structure *structure) {
    rp_box_node *roots = rp_allocate(structure->part_count + 1, sizeof *roots);
    uint32_t count = 0;
    for (uint32_t part = 0; part < structure->part_count; part = structure->parts[part].end) {
        roots[count++] = (rp_box_node){.box = structure->parts[part].box, .number = part};
    }
    rp_box_tree tree = rp_box_tree_build(arena, roots, count);
    rp_free(roots);
    return tree;
}

rp_structure rp_assembly_finish(rp_assembly *assembly) {
    rp_arena *arena = assembly->arena;
    rp_part *parts =
        rp_arena_copy(arena, assembly->parts.items, sizeof *parts * assembly->parts.count);
    rp_structure structure = {.parts = parts, .part_count = assembly->parts.count};
    sum_masses(&structure, parts);
    structure.roots = plant_roots(arena, &structure);
    structure.box = structure.part_count > 0 ? structure.roots.nodes[0].box : (rp_box){0};
    structure.anchor_count = assembly->anchors.count;
    structure.anchors =
        rp_arena_copy(arena, assembly->anchors.items, sizeof(rp_anchor) * structure.anchor_count);
    rp_bond_list bonds = rp_bonds_find(assembly, &structure);
    rp_bonds_install(arena, &structure, parts, &bonds);
    rp_free(bonds.items);
    rp_free(assembly->parts.items);
    rp_free(assembly->anchors.items);
    rp_free(assembly->given_bonds.items);
    rp_free(assembly->families.items);
    return structure;
}
