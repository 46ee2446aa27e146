/* TLS, the web port's files, and reverse proxies. curl brings a second implementation of TLS. */
#include "fixture.h"
#include "web_client.h"

#include "loam/base/json.h"

#include <stdio.h>

static void make_certificate(const char *name)
{
    Ran ran = program_run(
        "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
        "-subj", test_format("/CN=%s", name), "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
        test_path(test_format("%s.key", name)), "-out", test_path(test_format("%s.pem", name)));
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
}

static Loam *start_secure(const char *program, const char *setting)
{
    make_certificate("game");
    return start_farm(.program = program,
                      .args = WORDS("--web-port", "0", "--tls-port", "0", SET(setting),
                                    SET(test_format("tls.certificate=%s", test_path("game.pem"))),
                                    SET(test_format("tls.key=%s", test_path("game.key")))));
}

static Ran curl(const char *scheme, int port, const char *path, const char *trusted)
{
    return program_run("curl", "-q", "-sSi", "--noproxy", "*", "--path-as-is", "--cacert",
                       test_path(trusted), test_format("%s://127.0.0.1:%d%s", scheme, port, path));
}

TEST(bots_play_by_tls_with_compression_and_as_the_page_does)
{
    Loam *loam = start_secure(LOAM_ASAN, "net.compress=on");
    const char *const links[][4] = {
        {test_format("--port=%d", loam->port), "--gmcp", "--gmcp"},
        {test_format("--port=%d", loam->tls_port), "--tls", "--mccp2"},
        {test_format("--web-port=%d", loam->web_port), "--tls", "--page"},
    };
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        const char *profile = test_format("send create Bot%c " TEST_PASSWORD
                                          "\nexpect The Yard\ncmd 1 | look | rusty pump\n",
                                          (int)('a' + i));
        Ran ran = loam_run("bots", links[i][0], links[i][1], links[i][2], "--json", "--players=1",
                           "--every=20ms", "--secs=100ms", "--profile",
                           test_write("bots.profile", profile));
        ck_assert_msg(strstr(ran.out, "\"answered\":5,"), "%s%s", ran.out, ran.errors);
    }
    loam_stop(loam);
}

static WebClient *enter_by_page(int port, const WebOptions *options, const char *name)
{
    WebClient *page = web_request(port, options);
    ck_assert_int_eq(page->status, 101);
    web_send(page, "{'type':'hello','text':true}");
    web_send(page, "{'type':'line','text':'create %s " TEST_PASSWORD "'}", name);
    while (!strstr(web_next_text(page), "The Yard"))
        continue;
    return page;
}

TEST_BOTH_LOOPS(players_meet_over_tls_and_secure_websockets)
{
    Loam *loam = start_secure(program, "net.compress=on");
    assert_has(loam->ready, test_format(", tls 127.0.0.1:%d", loam->tls_port));
    Client *ana =
        loam_create(loam, "Ana", &(ClientOptions){.tls = true, .mccp2 = true, .mssp = true});
    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.tls = true, .gmcp = true});
    WebClient *cy = enter_by_page(loam->web_port, &(WebOptions){.socket.tls = true}, "Cy");
    WebClient *di = enter_by_page(loam->tls_port,
                                  &(WebOptions){.socket = {.tls = true, .alpn = "http/1.1"}}, "Di");
    web_send(cy, "{'type':'line','text':'say from a page'}");
    hear(ana, "from a page");
    ck_assert(ana->compressed);
    assert_has(ana->mssp.data, test_format("\001TLS\002%d", loam->tls_port));

    /* One write of many records, most of which end inside a line. */
    client_line(bo, "%ssay last", repeat(test_format("say %s\r\n", repeat("many ", 40)), 200));
    ck_assert_int_eq(count_of(hear(bo, "\"last\""), "You say"), 201);
    while (!strstr(web_next_text(di), "last"))
        continue;
    client_line(ana, "quit");
    assert_has(client_wait_close(ana), "Goodbye");
    ck_assert(!ana->reset);

    ck_assert_int_eq(loam_admin(loam, "reboot").status, 0);
    assert_has(client_wait_close(bo), "The game is restarting");
    ck_assert_int_eq(web_wait_close(cy), 1012);
    loam_connect(loam, "Bo", &(ClientOptions){.tls = true});
    web_free(cy);
    web_free(di);
    loam_stop(loam);
}

TEST(the_web_port_serves_its_own_files_and_no_others)
{
    Loam *loam = start_secure(NULL, "net.compress=on");
    const Ran pages[] = {curl("http", loam->web_port, "/", "game.pem"),
                         curl("https", loam->web_port, "/?v=1", "game.pem"),
                         curl("https", loam->tls_port, "/", "game.pem")};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        ck_assert_msg(pages[i].status == 0, "%s", pages[i].errors);
        assert_has(pages[i].out, "Content-Type: text/html");
        assert_has(pages[i].out, "Content-Security-Policy: default-src 'none'");
        assert_has(pages[i].out, test_read("lib/web/index.html"));
    }
    static const char *const others[] = {"/../base/help.json", "/%2e%2e/base/help.json", "//",
                                         "/."};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_has(curl("https", loam->web_port, others[i], "game.pem").out, " 404 ");
    loam_stop(loam);
}

TEST(a_renewed_certificate_is_taken_up_and_a_broken_one_is_not)
{
    Loam *loam = start_secure(NULL, "net.compress=on");
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.tls = true});
    test_write("first.pem", test_read(test_path("game.pem")));
    make_certificate("next");
    test_write("game.pem", test_read(test_path("next.pem")));
    ck_assert_int_eq(curl("https", loam->web_port, "/", "first.pem").status, 0);
    assert_has(loam_log(loam), "stays in use");
    rename(test_path("next.key"), test_path("game.key"));
    ck_assert_int_eq(curl("https", loam->web_port, "/", "next.pem").status, 0);
    ck_assert_int_ne(curl("https", loam->web_port, "/", "first.pem").status, 0);
    ask(ana, "say still here", "You say");
    loam_stop(loam);

    assert_has(loam_refusal(.world = farm(), .args = WORDS("--tls-port", "0")).errors,
               "tls.certificate");
    assert_has(
        loam_refusal(.world = farm(), .args = WORDS(SET("tls.certificate=nowhere.pem"))).errors,
        "nowhere.pem");
}

TEST(a_stalled_or_senseless_handshake_ends_by_itself)
{
    Loam *loam = start_secure(NULL, "limits.login_time=2s");
    const ClientOptions raw = {.not_telnet = true};
    Client *stalled[] = {
        client_connect(loam->tls_port, &raw), client_connect(loam->tls_port, &raw),
        client_connect(loam->tls_port, &raw), client_connect(loam->web_port, &raw),
        client_connect(loam->web_port, &(ClientOptions){.tls = true, .not_telnet = true})};
    client_send_literal(stalled[1], "\x16\x03\x01\x02\x00\x01");
    client_send_literal(stalled[2], "\x16\x03\x01\x00\x04junk");
    client_send_literal(stalled[4], "GET / HTTP/1.1\r\nHo");
    for (size_t i = 0; i < COUNT_OF(stalled); i++) {
        client_wait_close(stalled[i]);
        client_free(stalled[i]);
    }
    Client *last = client_connect(loam->tls_port, &raw);
    loam_dial(loam, &(ClientOptions){.tls = true});
    loam_stop(loam);
    client_free(last);
}

static WebOptions forwarded(const char *source, const char *chain, const char *origin)
{
    return (WebOptions){
        .request = test_format("GET / HTTP/1.1\r\nHost: inner:7700\r\nUpgrade: websocket\r\n"
                               "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                               "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n%s"
                               "X-Forwarded-Host: mud.example\r\nX-Forwarded-For: %s\r\n\r\n",
                               origin ? test_format("Origin: %s\r\n", origin) : "", chain),
        .socket.source = source};
}

TEST(a_forwarded_address_counts_only_from_a_named_proxy)
{
    Loam *loam = start_secure(NULL, "net.proxies=127.0.0.2, 10.0.0.0/8");
    WebOptions ana =
        forwarded("127.0.0.2", "198.51.100.1, 192.0.2.7, 10.1.1.1", "https://mud.example");
    WebOptions bo = forwarded("127.0.0.3", "192.0.2.8", NULL);
    WebOptions cy = forwarded("127.0.0.2", "2001:db8::9", NULL);
    WebOptions stranger = forwarded("127.0.0.3", "192.0.2.8", "https://mud.example");
    cy.socket.tls = true;
    WebClient *pages[] = {
        enter_by_page(loam->web_port, &ana, "Ana"), enter_by_page(loam->web_port, &bo, "Bo"),
        enter_by_page(loam->web_port, &cy, "Cy"), web_request(loam->web_port, &stranger)};
    const char *who = loam_admin(loam, "who").out;
    assert_has(who, "Ana\tfarm:yard\t192.0.2.7\t");
    assert_has(who, "Bo\tfarm:yard\t127.0.0.3\t");
    assert_has(who, "Cy\tfarm:yard\t2001:db8::9\t");
    ck_assert_int_eq(pages[3]->status, 403);
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        web_free(pages[i]);
    loam_stop(loam);
}
