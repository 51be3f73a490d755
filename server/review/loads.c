// Warns of structures that cannot carry their own weight.
#include "destruction/load.h"
#include "review/warnings.h"

static void review_structure(const rp_destruction *destruction, uint32_t number,
                             rp_report *report) {
    const double pascals_in_megapascal = 1e6;
    const rp_structure *structure = &destruction->structures[number];
    rp_load_case subject = {
        .structure = structure, .materials = destruction->materials, .down = {0, -1, 0}};
    rp_overload worst = rp_load_judge(&subject).worst;
    if (worst.ratio <= 1) {
        return;
    }
    const rp_bond *bond = &structure->bonds[worst.bond];
    bool is_crushed = worst.crushed != RP_NO_PART;
    const rp_part *part = &structure->parts[is_crushed ? worst.crushed : bond->leaves[0]];
    double megapascals = worst.pascals / pascals_in_megapascal;
    rp_report_warning(report, part->look->place,
                      "\"%s\" cannot carry itself, and will give way once anything of it breaks: "
                      "the bond at [%.4g, %.4g, %.4g] is under %.3g MPa of %s, and bears %.3g",
                      destruction->structure_assets.items[number].name, bond->centre.x + 0.0,
                      bond->centre.y + 0.0, bond->centre.z + 0.0, megapascals,
                      is_crushed ? "compression" : "tension", megapascals / worst.ratio);
}

void rp_review_loads(const rp_game *game, rp_report *report) {
    const rp_destruction *destruction = game->destruction;
    uint32_t count = destruction != NULL ? destruction->structure_assets.count : 0;
    for (uint32_t number = 0; number < count; number++) {
        review_structure(destruction, number, report);
    }
}
