/* One object for each currency and source, tagged "ledger/CURRENCY/SOURCE". */
#include "loam/world/ledger.h"

static const FieldSpec ledger_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "ledger/CURRENCY/SOURCE"},
    {F_MADE, "made", FIELD_INT, FIELD_STATE, .max = INT64_MAX, .help = "All that it has made."},
    {F_SPENT, "spent", FIELD_INT, FIELD_STATE, .max = INT64_MAX, .help = "All that it has taken."},
};

const Schema ledger_schema = {"ledger", SCHEMA_FIELDS(ledger_fields), .lasting = true};

static int64_t saturated_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? (b > 0 ? INT64_MAX : -INT64_MAX) : sum;
}

void ledger_book(World *world, const char *name, const char *source, int64_t amount)
{
    if (amount == 0)
        return;
    char *tag = mem_format("ledger/%s/%s", name, source);
    Object *entry = store_tagged(world->store, tag);
    if (!entry) {
        entry = store_create(world->store, world->ledger, NULL);
        store_set_text(world->store, entry, F_TAG, tag);
    }
    free(tag);
    FieldId column = amount > 0 ? F_MADE : F_SPENT;
    store_set_int(world->store, entry, column,
                  saturated_sum(object_int(entry, column), llabs(amount)));
}

int64_t ledger_net(const World *world, const char *name, const char *source)
{
    char *tag = mem_format("ledger/%s/%s", name, source);
    const Object *entry = store_tagged(world->store, tag);
    free(tag);
    return entry ? object_int(entry, F_MADE) - object_int(entry, F_SPENT) : 0;
}

/* Parts an entry's tag, in a copy that the caller frees. */
static char *read_tag(const Object *entry, const char **currency, const char **source)
{
    char *copy = mem_copy_text(object_text(entry, F_TAG)), *rest = copy;
    strsep(&rest, "/");
    *currency = rest ? strsep(&rest, "/") : "";
    *source = rest ? rest : "";
    return copy;
}

int64_t ledger_balance(const World *world, const char *name)
{
    int64_t balance = 0;
    for (const Object *entry = world->ledger->first_instance; entry; entry = entry->next_instance) {
        const char *its_currency, *source;
        char *copy = read_tag(entry, &its_currency, &source);
        if (strcmp(its_currency, name) == 0)
            balance =
                saturated_sum(balance, object_int(entry, F_MADE) - object_int(entry, F_SPENT));
        free(copy);
    }
    return balance;
}

json_t *ledger_new_json(const World *world)
{
    json_t *currencies = json_object();
    for (const Object *entry = world->ledger->first_instance; entry; entry = entry->next_instance) {
        const char *currency, *source;
        char *copy = read_tag(entry, &currency, &source);
        if (!json_object_get(currencies, currency))
            json_object_set_new(currencies, currency, json_object());
        json_object_set_new(json_object_get(currencies, currency), source,
                            json_pack("{sIsI}", "made", (json_int_t)object_int(entry, F_MADE),
                                      "spent", (json_int_t)object_int(entry, F_SPENT)));
        free(copy);
    }
    return currencies;
}
