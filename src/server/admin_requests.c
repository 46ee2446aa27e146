/* What `loam admin` can ask for. Both ends check a request against this one table. */
#include "admin.h"
#include "reboot.h"
#include "schedule.h"
#include "scribe.h"
#include "staff.h"
#include "stats.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/text.h"

static void answer_with(AdminCall *call, bool done, Buf *text)
{
    admin_answer(call, done ? ANSWER_OK : ANSWER_ERROR, "%s", buf_text(text));
    buf_free(text);
}

static void on_checkpoint(void *call, const char *failure)
{
    admin_answer(call, failure ? ANSWER_ERROR : ANSWER_OK, "%s",
                 failure ? failure : "The database is up to date.");
}

static void request_checkpoint(Server *server, AdminCall *call, const Request *request)
{
    (void)request;
    persist_checkpoint(server->persist, on_checkpoint, call);
}

static void request_stats(Server *server, AdminCall *call, const Request *request)
{
    int64_t ticks;
    json_t *stats =
        stats_new_json(server, text_to_int(request_from(request, 1), &ticks) ? ticks : INT64_MAX);
    char *text = json_dumps(stats, JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
    admin_answer(call, ANSWER_OK, "%s", text);
    free(text);
    json_decref(stats);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(object_text(*(Object *const *)a, F_NAME),
                  object_text(*(Object *const *)b, F_NAME));
}

static void request_who(Server *server, AdminCall *call, const Request *request)
{
    (void)request;
    Objects players = {0};
    for (Object *player = world_first_player(server->core->world); player;
         player = player->next_instance)
        if (player->holder)
            array_push(&players, player);
    array_sort(&players, compare_names);
    Buf text = {0};
    array_each (player, &players) {
        char address[ADDRESS_TEXT_SIZE];
        const Session *session = (*player)->observer;
        buf_format(&text, "%s\t%s\t%s\t%s\n", object_text(*player, F_NAME),
                   object_text(*player, F_PLACE),
                   session ? address_format(conn_address(session->conn), address) : "link-dead",
                   !session                     ? ""
                   : conn_is_web(session->conn) ? "WebSocket"
                                                : conn_terminal(session->conn)->client);
    }
    array_free(&players);
    answer_with(call, true, &text);
}

static void request_broadcast(Server *server, AdminCall *call, const Request *request)
{
    char *text = mem_format("[Notice] %s", request_from(request, 1));
    admin_answer(call, ANSWER_OK, "Players told: %zu.", sessions_tell_all(server, text));
    free(text);
}

static void on_staff_answer(void *call, bool done, const char *text)
{
    admin_answer(call, done ? ANSWER_OK_ONCE_SAVED : ANSWER_ERROR, "%s", text);
}

static void request_discipline(Server *server, AdminCall *call, const Request *request)
{
    const char *verb = request->words[0], *fault = NULL;
    StaffRequest asked = {text_equal(verb, "kick")    ? REQUEST_KICK
                          : text_equal(verb, "ban")   ? REQUEST_BAN
                          : text_equal(verb, "unban") ? REQUEST_UNBAN
                                                      : REQUEST_LIST_BANS,
                          request->count > 1 ? request->words[1] : "",
                          .text = request_from(request, 2)};
    if (asked.kind == REQUEST_BAN && (fault = sanction_read_terms(&asked, clock_unix_seconds())))
        admin_answer(call, ANSWER_ERROR, "%s", fault);
    else
        staff_request(server, (Asker){"admin", RANK_OF_CONSOLE, 0, on_staff_answer, call}, asked);
}

static void request_reload(Server *server, AdminCall *call, const Request *request)
{
    (void)request;
    if (server->scribe)
        scribe_reload(server, 0, on_staff_answer, call);
    else
        admin_answer(call, ANSWER_ERROR, "a rule world is read again by a reboot");
}

static void request_reboot(Server *server, AdminCall *call, const Request *request)
{
    (void)request;
    Buf why = {0};
    if (!reboot_begin(server, call, &why))
        answer_with(call, false, &why);
}

static void request_shutdown(Server *server, AdminCall *call, const Request *request)
{
    Buf text = {0};
    if (request->count > 1 && !text_equal(request->words[1], "now")) {
        answer_with(call, schedule_shutdown(server, request_from(request, 1), &text), &text);
    } else {
        log_info("an admin asked for a shutdown");
        server->stopping = true;
    }
}

typedef struct {
    const char *name, *usage, *help;
    void (*run)(Server *server, AdminCall *call, const Request *request);
    size_t least, most; /* Words after its name. */
    enum { UNAUDITED, AUDITED, AUDITED_WITHOUT_WORDS } audit;
} RequestForm;

enum { ANY = 1000 };

static const RequestForm kinds[] = {
    {"who", "", "lists who is in the game: name, place, address and client", .run = request_who},
    {"stats", "[TICKS]", "prints the game's figures as JSON, with the times of so many ticks",
     request_stats, 0, 1, UNAUDITED},
    {"broadcast", "TEXT", "tells all players", request_broadcast, 1, ANY, AUDITED},
    {"kick", "NAME [REASON]", "puts a character out of the game", request_discipline, 1, ANY,
     AUDITED},
    {"ban", "NAME|ADDRESS [TIME] [REASON]",
     "keeps out an account, an address or a range such as 192.0.2.0/24", request_discipline, 1, ANY,
     AUDITED},
    {"unban", "NAME|ADDRESS", "ends a ban", request_discipline, 1, 1, AUDITED},
    {"bans", "", "lists those in force", .run = request_discipline},
    {"grant", "NAME builder|admin", "gives a character's account a role", request_role, 2, 2,
     AUDITED},
    {"revoke", "NAME builder|admin", "makes it a player's again", request_role, 2, 2, AUDITED},
    {"password", "NAME", "gives the account a new password, and prints it", request_password, 1, 1,
     AUDITED},
    {"export", "NAME", "prints the account and all that it has, as JSON", request_export, 1, 1,
     AUDITED_WITHOUT_WORDS},
    {"erase", "NAME", "deletes the account and all that it has", request_erase, 1, 1,
     AUDITED_WITHOUT_WORDS},
    {"checkpoint", "", "brings DIR/loam.db up to date", .run = request_checkpoint},
    {"reload", "", "takes in area files that have changed on disk", .run = request_reload},
    {"reboot", "", "changes to the program now at its path; players stay", .run = request_reboot},
    {"shutdown", "[" SHUTDOWN_USAGE "]", "saves and stops, now or after a countdown",
     request_shutdown, 0, ANY, UNAUDITED},
};

static const RequestForm *check(const char *const *words, size_t count, Buf *why)
{
    Suggestion suggestion = {.typed = count ? words[0] : ""};
    for (const RequestForm *kind = kinds; count && kind < kinds + COUNT_OF(kinds); kind++) {
        suggestion_offer(&suggestion, kind->name);
        if (!text_equal(words[0], kind->name))
            continue;
        if (count > kind->least && count <= kind->most + 1 &&
            (kind->run != request_role || text_equal(words[2], role_names[ROLE_BUILDER]) ||
             text_equal(words[2], role_names[ROLE_ADMIN])))
            return kind;
        buf_format(why, "%s takes %s", kind->name, kind->most ? kind->usage : "no more words");
        return NULL;
    }
    if (count)
        buf_format(why, "there is no request \"%s\".", words[0]);
    else
        buf_add(why, "say what the server is to do");
    suggestion_add(why, &suggestion);
    return NULL;
}

bool server_check_request(char *const *words, size_t count, Buf *why)
{
    return check((const char *const *)words, count, why) != NULL;
}

void server_add_request_help(Buf *out)
{
    for (const RequestForm *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        buf_format(out, "  %s%s%s\n      %s\n", kind->name, *kind->usage ? " " : "", kind->usage,
                   kind->help);
}

static void run_audited(Server *server, AdminCall *call, const RequestForm *kind, Request request)
{
    if (kind->audit && server->game) {
        store_begin(server->store);
        audit_note_outside(server->game, "admin",
                           kind->audit == AUDITED ? request.line : kind->name,
                           clock_unix_seconds());
        store_commit(server->store);
    }
    kind->run(server, call, &request);
}

void admin_run(Server *server, AdminCall *call, const json_t *list)
{
    ARRAY(const char *) words = {0};
    Buf line = {0}, why = {0};
    for (const json_t *word; json_is_string(word = json_array_get(list, words.count));) {
        buf_add(&line, words.count ? " " : "");
        buf_add(&line, json_string_value(word));
        array_push(&words, json_string_value(word));
    }
    const RequestForm *kind = check(words.items, words.count, &why);
    if (kind && !text_is_clean(line.data, line.length))
        admin_answer(call, ANSWER_ERROR, "a request has no control codes");
    else if (kind)
        run_audited(server, call, kind, (Request){words.items, words.count, line.data});
    else
        answer_with(call, false, &why);
    array_free(&words);
    buf_free(&line);
}

const char *request_from(const Request *request, size_t index)
{
    const char *rest = request->line;
    for (size_t i = 0; i < index && i < request->count; i++)
        rest += strlen(request->words[i]) + (i + 1 < request->count);
    return rest;
}
