// Finds where the leaves of a structure touch, and lists the bonds of each part.
#ifndef RP_DESTRUCTION_BONDING_H
#define RP_DESTRUCTION_BONDING_H

#include "destruction/assembly.h"

// bonding.c: those that are given, and those that it finds, in the order of their first leaves.
rp_bond_list rp_bonds_find(rp_assembly *assembly, const rp_structure *structure);

// links.c: gives a resting anchor to each group of leaves that has none, and then fills in the
// structure's bonds and links. `parts` are the structure's own.
void rp_bonds_install(rp_arena *arena, rp_structure *structure, rp_part *parts,
                      rp_bond_list *bonds);

#endif
