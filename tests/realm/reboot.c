#include "village.h"
#include "web_client.h"

#include "loam/base/json.h"

TEST(a_typed_hero_plays_through_a_reboot_and_a_program_is_told)
{
    Loam *loam =
        loam_start(.world = village_write("village", NULL), .args = WORDS("--web-port", "0"));
    Client *ana = loam_create(loam, "Ana", NULL);
    WebClient *bo = web_connect(loam->web_port);
    web_send(bo, "{'type':'hello','name':'bo'}");
    web_wait(bo, "welcome");
    ck_assert_int_eq(loam_admin(loam, "reboot").status, 0);
    assert_has(json_text_at(web_wait(bo, "error"), "reason"), "restarting");
    ck_assert_int_eq(web_wait_close(bo), 1012);
    web_free(bo);
    ck_assert_int_eq(loam_stat(loam, "players"), 1);

    bo = web_connect(loam->web_port);
    web_send(bo, "{'type':'hello','name':'bo'}");
    while (!strstr(web_next_text(bo), "hero:ana"))
        continue;
    client_line(ana, "look");
    client_wait_text(ana, "@");
    web_free(bo);
    loam_stop(loam);
}
