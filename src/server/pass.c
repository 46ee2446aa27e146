#include "pass.h"

#include "remote.h"

#include <sodium.h>

enum { SECRET_BYTES = 16, SHORTEST_LIFE = 2 * MINUTE };

typedef struct {
    char secret[2 * SECRET_BYTES + 1];
    int64_t mark;
    SessionId session; /* 0 once it is cut off. */
    Millis expires;
} Pass;

int64_t pass_mark(const Object *account)
{
    const char *hash = object_text(account, F_PASSWORD_HASH);
    return (int64_t)hash_bytes(hash, strlen(hash));
}

void pass_issue(Session *session)
{
    Map *passes = &session->server->passes;
    free(map_remove_id(passes, session->pass_for));
    free(map_remove_id(passes, session->character->id));
    session->pass_for = 0;
    if (!session->remote || !session->remote->wants_pass)
        return;
    unsigned char secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    Pass *pass = mem_new(sizeof *pass);
    *pass =
        (Pass){.mark = pass_mark(session->account), .session = session->id, .expires = INT64_MAX};
    sodium_bin2hex(pass->secret, sizeof pass->secret, secret, sizeof secret);
    map_put_id(passes, session->pass_for = session->character->id, pass);
    remote_send(session, json_pack("{ss ss++}", "type", "pass", "pass",
                                   object_text(session->character, F_NAME), ".", pass->secret));
}

void pass_settle(Session *session, bool cut_off)
{
    Server *server = session->server;
    Pass *pass = map_get_id(&server->passes, session->pass_for);
    if (pass && pass->session == session->id && cut_off) {
        pass->session = 0;
        pass->expires = server->now + max_int(SHORTEST_LIFE, server->settings->world.link_dead);
    } else if (pass && pass->session == session->id) {
        free(map_remove_id(&server->passes, session->pass_for));
    }
    session->pass_for = 0;
}

bool pass_redeem(Server *server, const char *text, char name[NAME_SIZE], int64_t *mark)
{
    name_read(text, name);
    const RecordName *character = persist_find(server->persist, character_schema.name, name);
    const Pass *pass = character ? map_get_id(&server->passes, character->id) : NULL;
    const char *dot = strchr(text, '.');
    if (!pass || pass->expires <= server->now || !dot || strlen(dot + 1) != strlen(pass->secret) ||
        sodium_memcmp(dot + 1, pass->secret, sizeof pass->secret) != 0)
        return false;
    *mark = pass->mark;
    free(map_remove_id(&server->passes, character->id));
    return true;
}

void passes_sweep(Server *server)
{
    ARRAY(ObjectId) expired = {0};
    map_each (entry, &server->passes)
        if (((Pass *)entry->value)->expires <= server->now)
            array_push(&expired, entry->id);
    array_each (id, &expired)
        free(map_remove_id(&server->passes, *id));
    array_free(&expired);
}

json_t *passes_hand_over(const Server *server)
{
    json_t *state = json_array();
    map_each (entry, &server->passes) {
        const Pass *pass = entry->value;
        json_array_append_new(state,
                              json_pack("{sI ss sI sI}", "character", (json_int_t)entry->id,
                                        "secret", pass->secret, "mark", (json_int_t)pass->mark,
                                        "expires", (json_int_t)pass->expires));
    }
    return state;
}

void passes_take_over(Server *server, const json_t *state)
{
    for (size_t i = 0; i < json_array_size(state); i++) {
        const json_t *entry = json_array_get(state, i);
        Pass *pass = mem_new(sizeof *pass);
        *pass =
            (Pass){.mark = json_int_at(entry, "mark"), .expires = json_int_at(entry, "expires")};
        strncat(pass->secret, json_text_at(entry, "secret"), sizeof pass->secret - 1);
        map_put_id(&server->passes, (uint64_t)json_int_at(entry, "character"), pass);
    }
}

void passes_free(Server *server)
{
    map_each (entry, &server->passes)
        free(entry->value);
    map_free(&server->passes);
}
