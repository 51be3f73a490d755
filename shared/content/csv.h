// Tables as Unreal and spreadsheets write them.
#ifndef RP_CONTENT_CSV_H
#define RP_CONTENT_CSV_H

#include "content/folder.h"

// A row is a list of strings, and leads to the next row. Rows whose cells are all empty are left
// out.
typedef struct {
    const rp_value *header;
    char decimal_mark;
    rp_report *report;
} rp_table;

// False after an error.
bool rp_table_read(rp_folder *folder, const rp_file *file, rp_table *table);

// The same with this separator, unless it is 0 or the file names its own. Sets it to the one used.
bool rp_table_read_with(rp_folder *folder, const rp_file *file, char *separator, rp_table *table);

// The number of the column with this heading, or RP_NO_NAME.
uint32_t rp_table_column(const rp_table *table, const char *heading);

// NULL if the cell is empty or the row is too short.
const rp_value *rp_table_cell(const rp_value *row, uint32_t column);

// Reads a string that is all one signed number, or reports it. NULL gives NULL.
rp_value *rp_table_number(rp_folder *folder, const rp_value *cell, char decimal_mark);

// Reports a row that goes on past the header, as when decimal commas are taken for separators.
void rp_table_check_width(const rp_table *table, const rp_value *row);

#endif
