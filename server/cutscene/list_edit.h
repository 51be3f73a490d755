// Changes to a spreadsheet's list, which keep its encoding, its separator, its line ends and the
// text of all other cells.
#ifndef RP_CUTSCENE_LIST_EDIT_H
#define RP_CUTSCENE_LIST_EDIT_H

#include "cutscene/lists.h"

typedef struct {
    const rp_value *row; // NULL for the new one
    uint32_t column;
    const char *text;
} rp_cell_change;

// Set the first two to begin.
typedef struct {
    rp_transaction *transaction;
    const rp_list *list;
    RP_LIST(rp_cell_change) changes;
    uint32_t added_column_count;
    const rp_value *neighbour; // the row that the new one follows; NULL if there is no new one
    bool precedes_neighbour;
    const rp_value *removed_row; // or NULL
} rp_list_edit;

void rp_list_edit_set(rp_list_edit *edit, const rp_value *row, uint32_t column, const char *text);

// `column` itself, unless that is RP_NO_NAME: then a new one with this heading.
uint32_t rp_list_edit_column(rp_list_edit *edit, uint32_t column, const char *heading);

// The header if there is one, else the first row.
const rp_value *rp_list_top(const rp_list *list);

// Writes the list to the transaction, or reports why not, and releases the changes.
void rp_list_edit_finish(rp_list_edit *edit);

#endif
