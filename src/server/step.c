#include "step.h"

#include "login.h"
#include "remote.h"
#include "staff.h"
#include "typed.h"

#include "loam/world/move.h"

/* Few enough that the frames of a long step leave as they are made. */
enum { TICKS_IN_A_TURN = 20, MOST_WAITING = 100000 };

typedef struct {
    SessionId session;
    Order order; /* It owns its text and arguments. */
} Waiting;

typedef struct {
    SessionId session;
    int64_t ticks;
} Request;

struct Steps {
    ARRAY(Waiting) waiting;
    ARRAY(Request) requests;
    bool in_tick, fetching;
    size_t done, due; /* Of those waiting, for this tick. */
};

static void run_command(Server *server, Session *session, Object *hero, const Order *order)
{
    Buf reason = {0};
    ObjectId id = hero->id;
    Place before = place_of(hero);
    uint64_t heard = session ? session->lines_heard : 0;
    bool done = server_apply(server, (Input){INPUT_COMMAND, hero, order->text, .args = order->args},
                             &reason) == INPUT_DONE;
    Viewer *viewer = session && session->remote && !order->typed ? session->remote->viewer : NULL;
    if (viewer && done)
        viewer_ack(viewer, order->seq);
    else if (viewer)
        viewer_refuse(viewer, order->seq, order->text, buf_text(&reason));
    else if (session && !done)
        typed_refusal(session, &reason);
    else if (session && store_object(server->store, id) && !place_equal(before, place_of(hero)))
        typed_look(session);
    else if (session && heard == session->lines_heard)
        session_say(session, "Done.");
    buf_free(&reason);
}

static void run_line(Session *session, Object *hero, const char *line)
{
    Server *server = session->server;
    /* What is off the record may hold a password, and is not kept. */
    if (server_apply(server, (Input){INPUT_LINE, hero, .text = line}, NULL) == INPUT_DONE &&
        line != session->last_command.data) {
        buf_clear(&session->last_command);
        buf_add(&session->last_command, line);
    }
    staff_begin_requests(server);
}

/* The session is NULL if it has closed since. False if a join waits for its record. */
static bool carry_out(Server *server, Session *session, const Order *order)
{
    if (order->kind == ORDER_JOIN)
        return !session || remote_join(session);
    Object *hero = session && order->kind != ORDER_LOSE_LINK
                       ? session->character
                       : store_object(server->store, order->hero);
    if (!hero || !hero->holder)
        return true;
    server->commands += order->kind != ORDER_LOSE_LINK;
    if (order->kind == ORDER_COMMAND)
        run_command(server, session, hero, order);
    else if (order->kind == ORDER_LINE && session)
        run_line(session, hero, order->text);
    else if (order->kind == ORDER_TEXT)
        server_apply(server, (Input){INPUT_TEXT, hero, .text = order->text}, NULL);
    else if (order->kind == ORDER_LOSE_LINK && !hero->observer)
        server_apply(server, (Input){INPUT_LOSE_LINK, .who = hero}, NULL);
    return true;
}

void order_give(Session *session, Order order)
{
    Steps *steps = session->server->steps;
    if (!steps) {
        carry_out(session->server, session, &order);
    } else if (steps->waiting.count >= MOST_WAITING && order.kind != ORDER_LOSE_LINK) {
        session_dismiss(session, "Too many commands are waiting for a step.");
    } else {
        order.hero = session->character ? session->character->id : order.hero;
        order.text = mem_copy_text(order.text ? order.text : "");
        value_retain(order.args);
        array_push(&steps->waiting, (Waiting){session->id, order});
    }
}

Steps *steps_new(void)
{
    return mem_new(sizeof(Steps));
}

static void forget_first(Steps *steps, size_t count)
{
    for (size_t i = 0; i < steps->waiting.count; i++) {
        Waiting *waiting = &steps->waiting.items[i];
        if (i >= count) {
            steps->waiting.items[i - count] = *waiting;
        } else {
            password_forget((char **)&waiting->order.text);
            value_release(waiting->order.args);
        }
    }
    steps->waiting.count -= count;
}

void steps_free(Steps *steps)
{
    if (!steps)
        return;
    forget_first(steps, steps->waiting.count);
    array_free(&steps->waiting);
    array_free(&steps->requests);
    free(steps);
}

void steps_ask(Session *session, int64_t ticks)
{
    conn_pause(session->conn, session->stepping = true);
    array_push(&session->server->steps->requests, (Request){session->id, ticks});
}

void steps_resume(Server *server)
{
    if (server->steps)
        server->steps->fetching = false;
}

/* False if it has to wait in the middle. */
static bool run_tick(Server *server)
{
    Steps *steps = server->steps;
    if (!steps->in_tick) {
        store_advance(server->store);
        steps->in_tick = true;
        steps->done = 0;
        steps->due = steps->waiting.count;
    }
    while (steps->done < steps->due) {
        Waiting waiting = steps->waiting.items[steps->done++];
        if ((steps->fetching =
                 !carry_out(server, session_find(server, waiting.session), &waiting.order)))
            return false;
    }
    forget_first(steps, steps->due);
    steps->in_tick = false;
    server_finish_tick(server);
    return true;
}

static void answer_first_request(Server *server)
{
    Steps *steps = server->steps;
    Session *session = session_find(server, steps->requests.items[0].session);
    memmove(steps->requests.items, steps->requests.items + 1,
            --steps->requests.count * sizeof(Request));
    if (!session)
        return;
    session->stepping = false;
    conn_pause(session->conn, session->login && session->login->question == WORKING);
    remote_send(session, json_pack("{ss sI}", "type", "stepped", "tick",
                                   (json_int_t)store_tick(server->store)));
}

bool steps_run(Server *server)
{
    Steps *steps = server->steps;
    for (int turn = 0; turn < TICKS_IN_A_TURN; turn++) {
        if (steps->requests.count == 0 || steps->fetching || server->frozen)
            return false;
        if (steps->requests.items[0].ticks > 0 && run_tick(server))
            steps->requests.items[0].ticks--;
        if (steps->requests.items[0].ticks == 0)
            answer_first_request(server);
    }
    return true;
}

int64_t steps_count_coming(const Server *server, const Session *session)
{
    if (!server->steps)
        return 0;
    Map coming = {0};
    int64_t leaving = 0;
    array_each (waiting, &server->steps->waiting) {
        Session *other =
            waiting->order.kind == ORDER_JOIN ? session_find(server, waiting->session) : NULL;
        if (other && !world_player_named(server->core->world, other->remote->record_name))
            map_put(&coming, other->remote->record_name, other);
        leaving += waiting->order.kind == ORDER_LOSE_LINK;
    }
    map_remove(&coming, session->remote->record_name);
    int64_t count = (int64_t)coming.count - leaving;
    map_free(&coming);
    return count;
}
