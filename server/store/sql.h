// Statements with their values. After one has failed the rest do nothing, so a series of them needs
// one check at its end.
#ifndef RP_STORE_SQL_H
#define RP_STORE_SQL_H

#include <cjson/cJSON.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

enum { RP_CAUSE_BYTES = 200 };

typedef struct {
    sqlite3 *database;
    char cause[RP_CAUSE_BYTES]; // of the first failure; "" while there is none
} rp_sql;

typedef struct {
    int type; // as SQLite numbers them; 0 after the last
    const char *text;
    int64_t whole;
    double real;
} rp_sql_value;

#define RP_SQL_TEXT(value) ((rp_sql_value){.type = SQLITE_TEXT, .text = (value)}) // or NULL
#define RP_SQL_WHOLE(value) ((rp_sql_value){.type = SQLITE_INTEGER, .whole = (value)})
#define RP_SQL_REAL(value) ((rp_sql_value){.type = SQLITE_FLOAT, .real = (value)})
#define RP_SQL_VALUES(...) ((const rp_sql_value[]){__VA_ARGS__, {0}})

// An expression for the date of so many seconds since 1970.
#define RP_SQL_DATE(seconds) "strftime('%Y-%m-%dT%H:%M:%SZ', " seconds ", 'unixepoch')"

static inline bool rp_sql_is_well(const rp_sql *sql) {
    return sql->cause[0] == '\0';
}

void rp_sql_fail(rp_sql *sql, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Any number of statements.
void rp_sql_script(rp_sql *sql, const char *text);

// In these, `values` may be NULL.

void rp_sql_each(rp_sql *sql, const char *text, const rp_sql_value *values,
                 void (*take)(void *context, sqlite3_stmt *row), void *context);

// Returns how many rows it changed.
int64_t rp_sql_change(rp_sql *sql, const char *text, const rp_sql_value *values);

// The first value of the last row, or 0.
int64_t rp_sql_whole(rp_sql *sql, const char *text, const rp_sql_value *values);

// An array of objects, with truth values in the columns named is_* and has_*.
cJSON *rp_sql_rows(rp_sql *sql, const char *text, const rp_sql_value *values);

// The first of those, or NULL.
cJSON *rp_sql_row(rp_sql *sql, const char *text, const rp_sql_value *values);

// "" for NULL.
const char *rp_sql_text_of(sqlite3_stmt *row, int column);

// Commits the open transaction, or rolls it back after a failure. Returns whether all went well.
bool rp_sql_end(rp_sql *sql);

#endif
