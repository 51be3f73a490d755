// What a program does with records: printing and saving them, and `report`, `compare` and `merge`.
#ifndef RP_BOTS_REPORT_COMMANDS_H
#define RP_BOTS_REPORT_COMMANDS_H

#include "report/record.h"

#include <stdio.h>

void rp_load_record_print(const rp_load_record *record, FILE *file);

// False after saying why on standard error.
bool rp_load_record_save_json(const rp_load_record *record, const char *path);
bool rp_load_record_save_html(const rp_load_record *record, const char *path);

// The first argument is the command's name. They return the exit status.
int rp_report_command(int count, char **arguments);
int rp_compare_command(int count, char **arguments);
int rp_merge_command(int count, char **arguments);

#endif
