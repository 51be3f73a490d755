#include "store/sql.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void rp_sql_fail(rp_sql *sql, const char *format, ...) {
    if (rp_sql_is_well(sql)) {
        va_list values;
        va_start(values, format);
        vsnprintf(sql->cause, sizeof sql->cause, format, values);
        va_end(values);
    }
}

static void check(rp_sql *sql, int code) {
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        rp_sql_fail(sql, "it is damaged: %s", sqlite3_errmsg(sql->database));
    } else if (code == SQLITE_IOERR && sqlite3_system_errno(sql->database) != 0) {
        rp_sql_fail(sql, "%s: %s", sqlite3_errmsg(sql->database),
                    strerror(sqlite3_system_errno(sql->database)));
    } else if (code != SQLITE_OK) {
        rp_sql_fail(sql, "%s", sqlite3_errmsg(sql->database));
    }
}

void rp_sql_script(rp_sql *sql, const char *text) {
    if (rp_sql_is_well(sql)) {
        check(sql, sqlite3_exec(sql->database, text, NULL, NULL, NULL));
    }
}

static void bind_values(sqlite3_stmt *statement, const rp_sql_value *values) {
    for (int index = 0; values != NULL && values[index].type != 0; index++) {
        if (values[index].type == SQLITE_TEXT) {
            sqlite3_bind_text(statement, index + 1, values[index].text, -1, SQLITE_STATIC);
        } else if (values[index].type == SQLITE_INTEGER) {
            sqlite3_bind_int64(statement, index + 1, values[index].whole);
        } else {
            sqlite3_bind_double(statement, index + 1, values[index].real);
        }
    }
}

void rp_sql_each(rp_sql *sql, const char *text, const rp_sql_value *values,
                 void (*take)(void *context, sqlite3_stmt *row), void *context) {
    sqlite3_stmt *statement = NULL;
    if (rp_sql_is_well(sql)) {
        check(sql, sqlite3_prepare_v2(sql->database, text, -1, &statement, NULL));
    }
    if (statement == NULL) {
        return;
    }
    bind_values(statement, values);
    while (sqlite3_step(statement) == SQLITE_ROW) {
        take(context, statement);
    }
    check(sql, sqlite3_finalize(statement));
}

static void take_whole(void *context, sqlite3_stmt *row) {
    *(int64_t *)context = sqlite3_column_int64(row, 0);
}

int64_t rp_sql_whole(rp_sql *sql, const char *text, const rp_sql_value *values) {
    int64_t whole = 0;
    rp_sql_each(sql, text, values, take_whole, &whole);
    return whole;
}

int64_t rp_sql_change(rp_sql *sql, const char *text, const rp_sql_value *values) {
    rp_sql_whole(sql, text, values);
    return rp_sql_is_well(sql) ? sqlite3_changes(sql->database) : 0;
}

const char *rp_sql_text_of(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text != NULL ? text : "";
}

static cJSON *json_of(sqlite3_stmt *row, int column) {
    const char *name = sqlite3_column_name(row, column);
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL) {
        return cJSON_CreateNull();
    }
    if (type == SQLITE_TEXT) {
        return cJSON_CreateString(rp_sql_text_of(row, column));
    }
    if (strncmp(name, "is_", strlen("is_")) == 0 || strncmp(name, "has_", strlen("has_")) == 0) {
        return cJSON_CreateBool(sqlite3_column_int(row, column));
    }
    return cJSON_CreateNumber(sqlite3_column_double(row, column));
}

static void take_object(void *rows, sqlite3_stmt *row) {
    cJSON *object = cJSON_CreateObject();
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        cJSON_AddItemToObject(object, sqlite3_column_name(row, column), json_of(row, column));
    }
    cJSON_AddItemToArray(rows, object);
}

cJSON *rp_sql_rows(rp_sql *sql, const char *text, const rp_sql_value *values) {
    cJSON *rows = cJSON_CreateArray();
    rp_sql_each(sql, text, values, take_object, rows);
    return rows;
}

cJSON *rp_sql_row(rp_sql *sql, const char *text, const rp_sql_value *values) {
    cJSON *rows = rp_sql_rows(sql, text, values);
    cJSON *first = cJSON_DetachItemFromArray(rows, 0);
    cJSON_Delete(rows);
    return first;
}

bool rp_sql_end(rp_sql *sql) {
    if (!sqlite3_get_autocommit(sql->database)) {
        rp_sql_script(sql, "COMMIT");
    }
    if (!sqlite3_get_autocommit(sql->database)) {
        sqlite3_exec(sql->database, "ROLLBACK", NULL, NULL, NULL);
    }
    return rp_sql_is_well(sql);
}
