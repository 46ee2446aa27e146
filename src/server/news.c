/* A rule world's news, on its way to those who hear it. */
#include "remote.h"

#include "loam/world/move.h"

/* One piece of news, in each form once somebody has needed it. */
typedef struct {
    Value news;
    Buf json, line;
} Telling;

static void tell(Telling *telling, const Object *hero)
{
    Session *session = hero->observer;
    Viewer *viewer = session && session->remote ? session->remote->viewer : NULL;
    if (viewer) {
        if (!telling->json.length)
            value_add_json(&telling->json, telling->news);
        viewer_hear(viewer, &telling->json);
    }
    if (session && (!viewer || session->remote->role == REMOTE_TEXT)) {
        if (!telling->line.length) {
            view_add_news(&telling->line, telling->news);
            buf_add_char(&telling->line, '\n');
        }
        session->lines_heard++;
        session_write(session, telling->line.data, telling->line.length);
    }
}

static void find_hearers(const Server *server, const Event *event, Objects *hearers)
{
    const World *world = server->core->world;
    int64_t reach = server->core->realm->news_reach;
    if (event->target)
        array_push(hearers, event->target);
    else if (event->thing && reach >= 0)
        place_find_near(world, place_read(world, value_member(event->detail, "at")), reach,
                        NEAR_RECORDS, hearers);
    else
        records_each (hero, world->map)
            array_push(hearers, hero);
}

void sessions_on_news(void *server, const ChangeSet *changes)
{
    Telling telling = {0};
    Objects hearers = {0};
    array_each (event, &changes->events) {
        if (event->kind != EVENT_NEWS)
            continue;
        telling.news = event->detail;
        buf_clear(&telling.json);
        buf_clear(&telling.line);
        hearers.count = 0;
        find_hearers(server, event, &hearers);
        array_each (hero, &hearers)
            tell(&telling, *hero);
    }
    array_free(&hearers);
    buf_free(&telling.json);
    buf_free(&telling.line);
}
