#include "spent_tickets.h"

#include "loam/world.h"

/* A ticket is remembered a while after its end, in case the clock is set back. */
enum { KEPT_LONGER = 600, SWEEP_EVERY = 64 };

static const FieldSpec spent_ticket_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "ticket/NONCE"},
    {0, "expires", FIELD_INT, FIELD_STATE, .max = INT64_MAX, .help = "In Unix time."},
};

const Schema spent_ticket_schema = {"ticket", SCHEMA_FIELDS(spent_ticket_fields)};

bool ticket_spend(Store *store, const char *nonce, int64_t expires, int64_t now)
{
    char *tag = mem_format("ticket/%s", nonce);
    bool fresh = !store_tagged(store, tag);
    if (fresh) {
        Template *template = world_builtin(store, &spent_ticket_schema);
        FieldId expiry = store_field(store, "expires");
        store_begin(store);
        Object *spent = store_create(store, template, NULL);
        store_set_text(store, spent, F_TAG, tag);
        store_set_int(store, spent, expiry, expires);
        for (Object *next,
             *old = template->instance_count % SWEEP_EVERY ? NULL : template->first_instance;
             old; old = next) {
            next = old->next_instance;
            if (object_int(old, expiry) < now - KEPT_LONGER)
                store_destroy(store, old);
        }
        store_commit(store);
    }
    free(tag);
    return fresh;
}
