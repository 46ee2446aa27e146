/* The whole of a test world, for its harness. */
#include "remote.h"

#include "loam/base/json.h"
#include "loam/world/ledger.h"

static void add_entities(Buf *out, const Realm *realm)
{
    Buf label = {0};
    contents_each (entity, realm->world->map) {
        if (!realm_looks(realm, entity))
            continue;
        buf_clear(&label);
        world_add_label(&label, realm->world, entity);
        json_add_key(out, label.data);
        view_add_entity(out, realm, entity, true);
    }
    buf_free(&label);
}

/* Takes the value. */
static void add_value(Buf *out, const char *key, Value value)
{
    json_add_key(out, key);
    value_add_json(out, value);
    value_release(value);
}

static void add_sessions(Buf *out, const Server *server, bool seqs)
{
    Map listed = {0};
    json_add_key(out, seqs ? "connected" : "players");
    buf_add_char(out, '{');
    /* Twice, so that one which is about to take a hero over speaks for the account. */
    for (int playing = 0; playing < 2; playing++) {
        map_each (entry, &server->sessions) {
            const Session *session = entry->value;
            const char *account = session->remote && session->remote->account_id
                                      ? session->remote->account_id
                                  : session->character ? object_text(session->character, F_NAME)
                                                       : NULL;
            if (!account || session->closing || playing != (session->character != NULL) ||
                !(playing || seqs) || map_get(&listed, account))
                continue;
            map_put(&listed, account, entry->value);
            add_value(out, account,
                      seqs ? value_int(session->remote ? session->remote->last_seq : 0)
                           : world_new_label(server->core->world, session->character));
        }
    }
    buf_add_char(out, '}');
    map_free(&listed);
}

void remote_peek(Session *session)
{
    const Server *server = session->server;
    const Realm *realm = server->core->realm;
    Buf out = {0};
    buf_add(&out, "{\"type\":\"peeked\"");
    json_add_int_member(&out, "tick", store_tick(server->store));
    buf_add(&out, ",\"entities\":{");
    if (realm)
        add_entities(&out, realm);
    buf_add_char(&out, '}');
    add_value(&out, "vars", realm ? realm_new_variables(realm) : value_new_record(NULL, 0));
    add_value(&out, "errors",
              realm ? realm_new_errors(realm) : rules_new_errors(server->core->game->rules));
    json_t *ledger = ledger_new_json(server->core->world);
    add_value(&out, "ledger", value_new_from_json(ledger));
    json_decref(ledger);
    add_sessions(&out, server, false);
    add_sessions(&out, server, true);
    buf_add_char(&out, '}');
    conn_send_frame(session->conn, out.data, out.length);
    buf_free(&out);
}
