#include "loam/world/news.h"

void news_emit(World *world, News news)
{
    Value pairs[8] = {value_new_text("name"), value_new_text(news.name), value_new_text("value"),
                      value_retain(news.value)};
    size_t count = 4;
    if (news.at.space) {
        pairs[count++] = value_new_text("at");
        pairs[count++] = place_new_value(world, news.at);
    }
    if (news.of) {
        pairs[count++] = value_new_text("of");
        pairs[count++] = world_new_label(world, news.of);
    }
    Value detail = value_new_record(pairs, count / 2);
    store_emit(world->store, (Event){EVENT_NEWS, news.of, news.at.space, news.to, detail});
    value_release(detail);
}
