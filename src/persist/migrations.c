/* The database's history. A step that has been released never changes; add another. The triggers
 * are not here: edits.c makes them anew after each upgrade. */
#include "database.h"

#define WHOLE(column, least)                                                                       \
    "CONSTRAINT \"" column " must be a whole number, " least " or more\"\n"                        \
    "    CHECK (typeof(" column ") = 'integer' AND " column " >= " least ")"

#define WHOLE_OR_NULL(column, what)                                                                \
    "CONSTRAINT \"" column " must be " what ", or NULL\"\n"                                        \
    "    CHECK (typeof(" column ") IN ('integer', 'null'))"

#define SOME_TEXT(column)                                                                          \
    "CONSTRAINT \"" column " must be text, and not empty\"\n"                                      \
    "    CHECK (typeof(" column ") = 'text' AND " column " <> '')"

#define TEXT_OR_NULL(column)                                                                       \
    "CONSTRAINT \"" column " must be text, or NULL\"\n"                                            \
    "    CHECK (typeof(" column ") IN ('text', 'null'))"

#define ID                                                                                         \
    "  -- Unique among all tables. Leave it out when you add a row.\n"                             \
    "  id INTEGER PRIMARY KEY AUTOINCREMENT CONSTRAINT \"id must be from 1 to 2^53\"\n"            \
    "    CHECK (id BETWEEN 1 AND 1 << 53),\n"

#define FIELDS                                                                                     \
    "  -- Each other field in which it differs from its template.\n"                               \
    "  fields TEXT DEFAULT '{}' CONSTRAINT \"fields must be a JSON object\"\n"                     \
    "    CHECK (CASE WHEN typeof(fields) = 'text' AND json_valid(fields)\n"                        \
    "      THEN json_type(fields) = 'object' ELSE 0 END)\n"

// clang-format off
#define PAPER                                                                                      \
    "  author TEXT " TEXT_OR_NULL("author") ",\n"                                                  \
    "  -- The author's account, by which readers ignore it.\n"                                     \
    "  account INTEGER " WHOLE_OR_NULL("account", "an id") ",\n"                                   \
    "  written_at INTEGER " WHOLE_OR_NULL("written_at", "seconds since 1970") ",\n"                \
    "  subject TEXT " TEXT_OR_NULL("subject") ",\n"                                                \
    "  body TEXT " TEXT_OR_NULL("body") ",\n"

static const char *const version_1[] = {
    "CREATE TABLE accounts (\n" ID
    "  name TEXT UNIQUE COLLATE NOCASE " SOME_TEXT("name") ",\n"
    "  -- Argon2id, as libsodium writes it.\n"
    "  password_hash TEXT " TEXT_OR_NULL("password_hash") ",\n"
    "  role TEXT DEFAULT 'player' CONSTRAINT \"role must be player, builder or admin\"\n"
    "    CHECK (coalesce(role, '') IN ('player', 'builder', 'admin')),\n"
    "  created INTEGER " WHOLE_OR_NULL("created", "seconds since 1970") ",\n"
    "  last_login INTEGER " WHOLE_OR_NULL("last_login", "seconds since 1970") ",\n"
    FIELDS ")",

    "CREATE TABLE characters (\n" ID
    "  name TEXT UNIQUE COLLATE NOCASE " SOME_TEXT("name") ",\n"
    "  account INTEGER REFERENCES accounts (id) " WHOLE_OR_NULL("account", "an id") ",\n"
    "  level INTEGER DEFAULT 1 " WHOLE("level", "0") ",\n"
    "  gold INTEGER DEFAULT 0 " WHOLE("gold", "0") ",\n"
    "  -- Where it enters the game, spelled as for goto.\n"
    "  place TEXT " TEXT_OR_NULL("place") ",\n"
    FIELDS ")",

    "CREATE TABLE objects (\n" ID
    "  kind TEXT DEFAULT 'item' " SOME_TEXT("kind") ",\n"
    "  -- What it was made from: area:id.\n"
    "  template TEXT " SOME_TEXT("template") ",\n"
    "  -- The id of the object or character that it is in. A room has none.\n"
    "  holder INTEGER " WHOLE_OR_NULL("holder", "an id") ",\n"
    "  -- A holder's contents are ordered by position, then id.\n"
    "  position INTEGER DEFAULT 0 " WHOLE("position", "0") ",\n"
    "  -- How many alike things it stands for.\n"
    "  count INTEGER DEFAULT 1 " WHOLE("count", "1") ",\n"
    FIELDS ")",

    "CREATE INDEX objects_by_holder ON objects (holder)",

    "CREATE TABLE bans (\n" ID
    "  -- An account's name, an address, or a range such as 192.0.2.0/24.\n"
    "  name TEXT COLLATE NOCASE " SOME_TEXT("name") ",\n"
    "  -- The banned account. If NULL, it is found by the name.\n"
    "  account INTEGER " WHOLE_OR_NULL("account", "an id") ",\n"
    "  noted_by TEXT " TEXT_OR_NULL("noted_by") ",\n"
    "  noted_at INTEGER " WHOLE_OR_NULL("noted_at", "seconds since 1970") ",\n"
    "  -- NULL is never.\n"
    "  ends_at INTEGER " WHOLE_OR_NULL("ends_at", "seconds since 1970") ",\n"
    "  -- The reason, which the banned are told.\n"
    "  note TEXT " TEXT_OR_NULL("note") ",\n"
    FIELDS ")",

    "CREATE TABLE reports (\n" ID
    "  -- Its number.\n"
    "  name TEXT " SOME_TEXT("name") ",\n"
    "  -- bug, typo or idea.\n"
    "  topic TEXT " TEXT_OR_NULL("topic") ",\n"
    "  noted_by TEXT " TEXT_OR_NULL("noted_by") ",\n"
    "  noted_at INTEGER " WHOLE_OR_NULL("noted_at", "seconds since 1970") ",\n"
    "  place TEXT " TEXT_OR_NULL("place") ",\n"
    "  note TEXT " TEXT_OR_NULL("note") ",\n"
    FIELDS ")",

    "CREATE TABLE audit (\n" ID
    "  -- Who used a staff command.\n"
    "  name TEXT " SOME_TEXT("name") ",\n"
    "  noted_at INTEGER " WHOLE_OR_NULL("noted_at", "seconds since 1970") ",\n"
    "  -- The line.\n"
    "  note TEXT " TEXT_OR_NULL("note") ",\n"
    "  place TEXT " TEXT_OR_NULL("place") ",\n"
    FIELDS ")",

    "CREATE TABLE letters (\n" ID
    "  -- Whom it was addressed to, and that character's id, which is what counts.\n"
    "  name TEXT " SOME_TEXT("name") ",\n"
    "  recipient INTEGER " WHOLE("recipient", "1") ",\n"
    PAPER FIELDS ")",

    "CREATE TABLE posts (\n" ID
    "  -- Its board and number: general/12.\n"
    "  name TEXT " SOME_TEXT("name") ",\n"
    "  -- The id of the object that is tagged postings/BOARD.\n"
    "  shelf INTEGER " WHOLE("shelf", "1") ",\n"
    PAPER FIELDS ")",

    "CREATE TABLE hand_edits (\n"
    "  -- Triggers note here what an admin changes. The server clears what it has loaded.\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  table_name TEXT,\n"
    "  row_id INTEGER,\n"
    "  -- insert, update or delete.\n"
    "  action TEXT,\n"
    "  -- Of an update: a column, or a key of fields.\n"
    "  field TEXT,\n"
    "  old,\n"
    "  new,\n"
    "  -- new; overwritten, by the journal; or loaded, by a server that started since.\n"
    "  state TEXT DEFAULT 'new'\n"
    ")",

    "CREATE INDEX hand_edits_by_row ON hand_edits (row_id)",

    "CREATE TABLE server (\n"
    "  -- One row, which is the server's own. Do not edit it.\n"
    "  -- Random, and repeated in each segment of this database's journal.\n"
    "  identity BLOB NOT NULL,\n"
    "  -- 1 while only --bench has run on it.\n"
    "  bench INTEGER NOT NULL DEFAULT 0,\n"
    "  -- The last frame of the journal that these tables include.\n"
    "  folded INTEGER NOT NULL DEFAULT 0,\n"
    "  -- The game's clock, its next id, and the state of its random source.\n"
    "  tick INTEGER NOT NULL DEFAULT 0,\n"
    "  next_id INTEGER NOT NULL DEFAULT 0,\n"
    "  random INTEGER NOT NULL DEFAULT 0\n"
    ")",

    "INSERT INTO server (identity) VALUES (randomblob(16))",
    NULL,
};
// clang-format on

static const Migration steps[] = {version_1};

const Migrations database_migrations = {steps, COUNT_OF(steps)};
