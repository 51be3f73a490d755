// Finds where the leaves of a structure touch, and lists the bonds of each part.
#ifndef RP_DESTRUCTION_BONDING_H
#define RP_DESTRUCTION_BONDING_H

#include "destruction/assembly.h"

typedef RP_LIST(rp_bond) rp_bond_list;

// bonding.c
rp_bond_list rp_bonds_find(const rp_structure *structure, const rp_plane *anchors,
                           uint32_t anchor_count);

// links.c: gives a resting anchor to each group of leaves that has none, and then fills in the
// structure's bonds and links. `parts` are the structure's own.
void rp_bonds_install(rp_arena *arena, rp_structure *structure, rp_part *parts,
                      rp_bond_list *bonds);

#endif
