/* From an HTTP request to a WebSocket. */
#include "rig.h"

#define UPGRADE "Host: localhost\r\nUpgrade: websocket\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define VERSION "Sec-WebSocket-Version: 13\r\n"

TEST(each_request_gets_the_status_that_fits)
{
    static const struct {
        const char *request;
        int status;
    } cases[] = {
        {"GET /?v=1 HTTP/1.1\r\n" UPGRADE "connection: keep-alive, UPGRADE\r\n" KEY VERSION, 101},
        {"GET / HTTP/1.1\r\nHost: localhost\r\n", 200},
        {"GET /nothing HTTP/1.1\r\nHost: localhost\r\n", 404},
        {"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n", 405},
        {"GET / HTTP/1.1\r\n" UPGRADE "Connection: Upgrade\r\n" KEY, 426},
        {"GET / HTTP/1.1\r\n" UPGRADE "Connection: Upgrade\r\n" VERSION, 400},
        {"GET / HTTP/1.1\r\n" UPGRADE "Connection: Upgrade\r\nSec-WebSocket-Key: x\r\n" VERSION,
         400},
        {"GET / HTTP/1.1\r\n" UPGRADE KEY VERSION, 400},
        {"GET / HTTP/1.0\r\n" UPGRADE "Connection: Upgrade\r\n" KEY VERSION, 400},
    };
    Rig *rig = rig_new(EXEMPT, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *request = test_format("%s\r\n", cases[i].request);
        int status = rig_request(rig, (WebOptions){.request = request})->status;
        ck_assert_msg(status == cases[i].status, "%d for %s", status, request);
    }
    rig_until(rig, rig->conns.count == 1);
    rig_free(rig);
}

TEST(a_page_from_another_origin_is_refused_unless_listed)
{
    static const struct {
        const char *host, *origin;
        int status;
    } cases[] = {
        {"127.0.0.1:7700", NULL, 101},
        {"127.0.0.1:7700", "http://127.0.0.1:7700", 101},
        {"localhost:7700", "http://localhost:7700", 101},
        {"[::1]:7700", "http://[::1]:7700", 101},
        {"127.0.0.1:7700", "https://play.example.org", 101},
        {"127.0.0.1:7700", "http://localhost:8080", 101},
        {"127.0.0.1:7700", "http://play.example.org", 403},
        {"127.0.0.1:7700", "https://play.example.org.example.com", 403},
        {"127.0.0.1:7700", "http://127.0.0.1:7701", 403},
        {"127.0.0.1:7700", "null", 403},
        {"127.0.0.1:7700", "", 403},
        /* A name that its owner has pointed at 127.0.0.1. */
        {"rebound.example:7700", "http://rebound.example:7700", 403},
    };
    Rig *rig =
        rig_new(EXEMPT, "net.origins=https://Play.Example.org:443/, http://localhost:8080", NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WebClient *client =
            rig_request(rig, (WebOptions){.host = cases[i].host, .origin = cases[i].origin});
        ck_assert_msg(client->status == cases[i].status, "%d for %s", client->status,
                      cases[i].origin);
        if (client->status == 403)
            assert_has(client->body, "net.origins");
    }
    Buf error = {0};
    ck_assert(!settings_set(rig->settings, "net.origins", "example.org", &error));
    ck_assert(!settings_set(rig->settings, "net.origins", "https://example.org/play", &error));
    buf_free(&error);
    rig_free(rig);
}

TEST(a_frame_sent_with_the_request_is_not_lost)
{
    Rig *rig = rig_new(NULL);
    Buf early = {0};
    web_add_frame(&early, WEB_FINAL | WEB_TEXT, "eager", 5);
    ck_assert_str_eq(web_next_text(rig_request(rig, (WebOptions){.early = early})), "eager");
    buf_free(&early);
    rig_free(rig);
}

TEST(a_stalled_request_is_ended_and_leaves_nothing_open)
{
    Rig *rig = rig_new("limits.login_time=1s", "limits.connections=1", NULL);
    rig_web_port(rig);
    int before = rig_open_descriptors();
    ck_assert_int_eq(rig_request(rig, (WebOptions){.request = "GET / HTTP/1.1\r\nHo"})->status, 0);
    rig_until(rig, rig_open_descriptors() == before + 1);
    ck_assert_uint_eq(rig->conns.count, 0);
    rig_assert_rests(rig);
    rig->settings->limits.login_time = MINUTE;
    rig_join_web(rig);
    rig_free(rig);
}

TEST(websockets_and_telnet_share_an_addresss_cap)
{
    Rig *rig = rig_new("limits.connections=2", NULL);
    rig_join_raw(rig);
    WebClient *first = rig_join_web(rig), *second = rig_request(rig, (WebOptions){0});
    ck_assert_int_eq(second->status, 429);
    assert_has(second->body, "too many connections");
    client_end_input(first->socket);
    web_wait_close(first);
    rig_until(rig, rig->closes == 1);
    rig_join_web(rig);
    rig_free(rig);
}
