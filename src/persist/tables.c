#include "tables.h"

#define COLUMNS(table) .columns = (table), .column_count = COUNT_OF(table)

static const Column object_columns[] = {
    [COLUMN_KIND] = {"kind", .is_text = true},   [COLUMN_TEMPLATE] = {"template", .is_text = true},
    [COLUMN_HOLDER] = {.name = "holder"},        [COLUMN_POSITION] = {"position", .fallback = "0"},
    [COLUMN_COUNT] = {"count", .fallback = "1"},
};

static const Column account_columns[] = {
    {"name", .is_text = true},
    {"password_hash", .is_text = true, .secret = true},
    {"role", .is_text = true, .fallback = "'player'"},
    {.name = "created"},
    {.name = "last_login"},
};

static const Column character_columns[] = {
    {"name", .is_text = true}, {.name = "account"},        {"level", .fallback = "1"},
    {"gold", .fallback = "0"}, {"place", .is_text = true},
};

static const Column ban_columns[] = {
    {"name", .is_text = true}, {.name = "account"}, {"noted_by", .is_text = true},
    {.name = "noted_at"},      {.name = "ends_at"}, {"note", .is_text = true},
};

static const Column report_columns[] = {
    {"name", .is_text = true}, {"topic", .is_text = true}, {"noted_by", .is_text = true},
    {.name = "noted_at"},      {"place", .is_text = true}, {"note", .is_text = true},
};

static const Column audit_columns[] = {
    {"name", .is_text = true},
    {.name = "noted_at"},
    {"note", .is_text = true},
    {"place", .is_text = true},
};

static const Column letter_columns[] = {
    {"name", .is_text = true}, {.name = "recipient"},  {"author", .is_text = true},
    {.name = "account"},       {.name = "written_at"}, {"subject", .is_text = true},
    {"body", .is_text = true},
};

static const Column post_columns[] = {
    {"name", .is_text = true}, {.name = "shelf"},      {"author", .is_text = true},
    {.name = "account"},       {.name = "written_at"}, {"subject", .is_text = true},
    {"body", .is_text = true},
};

const Table persist_tables[TABLE_COUNT] = {
    {"objects", COLUMNS(object_columns), .first_field = COLUMN_COUNT},
    {"accounts", "account", COLUMNS(account_columns)},
    {"characters", "character", .owner = "account", COLUMNS(character_columns)},
    {"bans", "ban", COLUMNS(ban_columns), .names_repeat = true},
    {"reports", "report", COLUMNS(report_columns), .names_repeat = true},
    {"audit", "audit", COLUMNS(audit_columns), .names_repeat = true, .is_log = true},
    {"letters", "letter", .owner = "recipient", COLUMNS(letter_columns), .names_repeat = true},
    {"posts", "post", .owner = "shelf", COLUMNS(post_columns), .names_repeat = true},
};

const Table *table_of_kind(const char *kind)
{
    tables_each (table)
        if (table->kind && strcmp(table->kind, kind) == 0)
            return table;
    return NULL;
}

const Table *table_of_object(const Object *object)
{
    return is_record(object) ? table_of_kind(object->template->schema->name) : OBJECTS_TABLE;
}

const Column *table_column(const Table *table, const char *field)
{
    for (size_t i = table->first_field; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, field) == 0)
            return &table->columns[i];
    return NULL;
}
