/* Listening, the caps on connections, and watched descriptors. */
#include "rig.h"

#include "../../src/net/admission.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

static Address address_of(const char *text)
{
    Address address;
    ck_assert(address_parse(text, &address));
    return address;
}

static const char *newest_address(const Rig *rig)
{
    return address_format(conn_address(rig_conn(rig)), test_keep(mem_new(ADDRESS_TEXT_SIZE)));
}

static void assert_one_line(const char *log, const char *part)
{
    assert_has(log, part);
    ck_assert_str_eq(strchr(log, '\n'), "\n");
}

TEST(ipv4_and_ipv6_share_a_port)
{
    Rig *rig = rig_new(NULL);
    Buf error = {0};
    ck_assert_int_eq(net_listen(rig->net, PORT_TELNET, address_of("::1"), rig->port, &error),
                     rig->port);
    assert_reply(rig_join(rig, (ClientOptions){.host = "::1"}), "", "");
    ck_assert_str_eq(newest_address(rig), "::1");
    assert_reply(rig_join(rig, (ClientOptions){.source = "127.0.0.9"}), "", "");
    ck_assert_str_eq(newest_address(rig), "127.0.0.9");
    rig_free(rig);
}

TEST(a_port_in_use_is_named_and_a_port_just_left_is_free)
{
    Rig *first = rig_new(NULL), *second = rig_new(NULL);
    Buf error = {0};
    int port = first->port;
    ck_assert_int_eq(net_listen(second->net, PORT_TELNET, address_of("127.0.0.1"), port, &error),
                     -1);
    assert_has(error.data,
               test_format("cannot listen on 127.0.0.1 port %d: the port is in use", port));
    assert_lacks(error.data, "\n");
    Client *ana = rig_join_raw(first);
    client_line(ana, "quit");
    client_wait_close(ana);
    rig_free(first);
    ck_assert_int_eq(net_listen(second->net, PORT_TELNET, address_of("127.0.0.1"), port, &error),
                     port);
    buf_free(&error);
    rig_free(second);
}

static int option_of(int fd, int level, int name)
{
    int value = 0;
    getsockopt(fd, level, name, &value, &(socklen_t){sizeof value});
    return value;
}

TEST(sockets_are_prompt_kept_alive_and_not_inherited)
{
    Rig *rig = rig_new(NULL);
    /* The server's end is the next descriptor that this process opens. */
    Client *ana = rig_dial(rig, (ClientOptions){0});
    int fd = dup(ana->fd);
    close(fd);
    client_wait_prompt(ana);
    ck_assert(option_of(fd, IPPROTO_TCP, TCP_NODELAY) && option_of(fd, SOL_SOCKET, SO_KEEPALIVE));
    ck_assert_int_eq(fcntl(fd, F_GETFD), FD_CLOEXEC);
    rig_free(rig);
}

/* It speaks first, as PuTTY does. */
static void assert_refused(Rig *rig, const char *source, const char *reason)
{
    Client *client = rig_dial(rig, (ClientOptions){.source = source});
    client_send_literal(client, WILL NAWS);
    assert_has(client_wait_close(client), reason);
    ck_assert(!client->reset);
    rig_hang_up(rig, client);
}

TEST(an_address_may_hold_only_so_many_connections)
{
    Rig *rig = rig_new("limits.connections=2", "limits.exempt=127.0.0.3", NULL);
    const char *log = rig_capture_log();
    Client *first = rig_join_raw(rig);
    rig_join_raw(rig);
    for (int i = 0; i < 20; i++)
        assert_refused(rig, NULL, "too many connections from your address");
    assert_one_line(test_read(log), "refused 127.0.0.1");
    rig_join(rig, (ClientOptions){.source = "127.0.0.2"});
    ck_assert(!conn_is_exempt(rig_conn(rig)));
    for (int i = 0; i < 5; i++)
        rig_join(rig, (ClientOptions){.source = "127.0.0.3"});
    rig_hang_up(rig, first);
    rig_until(rig, rig->closes == 1);
    rig_join_raw(rig);
    NetStats stats = net_stats(rig->net);
    ck_assert(stats.open == 8 && stats.accepted == 9 && stats.refused == 20);
    rig_free(rig);
}

TEST(an_address_may_connect_only_so_often)
{
    Rig *rig = rig_new("limits.connects=3/h", NULL);
    for (int i = 0; i < 3; i++)
        rig_hang_up(rig, rig_join_raw(rig));
    assert_refused(rig, NULL, "too often");
    rig_join(rig, (ClientOptions){.source = "127.0.0.2"});
    rig_free(rig);
}

TEST(refused_clients_that_stay_hold_few_descriptors)
{
    Rig *rig = rig_new("limits.connections=1", NULL);
    rig_join_raw(rig);
    int before = rig_open_descriptors();
    for (int i = 0; i < 50; i++)
        assert_has(client_wait_close(rig_dial(rig, (ClientOptions){0})), "too many");
    ck_assert_int_le(rig_open_descriptors(), before + 50 + 8);
    rig_free(rig);
}

/* Loopback has too few IPv6 addresses to show this through sockets. */
TEST(thirty_requests_for_files_count_as_one_connection)
{
    Settings settings = {.limits = {.connects = {3, HOUR}, .connections = 1000}};
    Admission admission = {0};
    Address reader = address_of("192.0.2.1"), player = address_of("192.0.2.2");
    int requests = 0, upgrades = 0;
    for (int i = 0; i < 200; i++) {
        requests += net_admission_enter(&admission, &settings, reader, true, 1) == ADMITTED;
        if (net_admission_enter(&admission, &settings, player, true, 1) == ADMITTED) {
            net_admission_upgrade(&admission, &settings, player, 1);
            upgrades++;
        }
    }
    /* Each is let in only while a whole connection's allowance is left. */
    ck_assert_int_eq(requests, 61);
    ck_assert_int_eq(upgrades, 3);
    net_admission_free(&admission);
}

TEST(the_table_of_addresses_stays_bounded_and_counts_a_subnet_as_one)
{
    Settings *settings = settings_new();
    settings->limits.connections = 1;
    settings->limits.connects = (Rate){1, DAY};
    Admission admission = {0};
    ck_assert_int_eq(net_admission_enter(&admission, settings, address_of("2001:db8::1"), false, 1),
                     ADMITTED);
    Address address = address_of("2001:db8:ffff::");
    int admitted = 0;
    for (int i = 0; i < 300000; i++) {
        memcpy(address.bytes, &i, sizeof i);
        admitted += net_admission_enter(&admission, settings, address, false, 1) == ADMITTED;
        net_admission_leave(&admission, address);
    }
    ck_assert_int_eq(admitted, 300000);
    ck_assert_uint_lt(admission.subscribers.count, 101000);
    ck_assert_int_eq(net_admission_enter(&admission, settings, address_of("2001:db8::2"), false, 1),
                     TOO_MANY_OPEN);
    net_admission_free(&admission);
    settings_free(settings);
}

static void limit_descriptors(rlim_t most)
{
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
    limit.rlim_cur = most;
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
}

TEST(players_are_refused_while_descriptors_remain_for_files)
{
    limit_descriptors(100);
    Rig *rig = rig_new(EXEMPT, NULL);
    struct rlimit raised;
    ck_assert(getrlimit(RLIMIT_NOFILE, &raised) == 0 && raised.rlim_cur == raised.rlim_max);
    limit_descriptors(200);
    Client *first = rig_join_raw(rig), *newest;
    do
        newest = rig_dial(rig, (ClientOptions){0});
    while (client_try_prompt(newest));
    assert_has(newest->text.data, "The server is full");
    ck_assert_int_ge(200 - rig_open_descriptors(), 32);
    ck_assert_int_le(200 - rig_open_descriptors(), 42);
    assert_reply(first, "", "");
    rig_hang_up(rig, first);
    rig_until(rig, rig->closes == 1);
    rig_join_raw(rig);
    rig_free(rig);
}

TEST(with_no_descriptor_left_the_loop_rests_and_then_recovers)
{
    Rig *rig = rig_new(NULL);
    const char *log = rig_capture_log();
    Client *ana = rig_join_raw(rig), *bo = rig_dial(rig, (ClientOptions){0});
    limit_descriptors(100);
    int hoard[100], hoarded = 0;
    while ((hoard[hoarded] = dup(ana->fd)) >= 0)
        hoarded++;
    for (int i = 0; i < 10; i++)
        rig_assert_rests(rig);
    assert_reply(ana, "", "");
    ck_assert(!client_poll(bo) && !bo->closed);
    while (hoarded)
        close(hoard[--hoarded]);
    client_wait_text(bo, "Hello");
    assert_one_line(test_read(log), "new connections must wait");
    rig_free(rig);
}

typedef struct {
    Net *net;
    int fds[2][2];
    int calls;
} Pipes;

static void unwatch_both(void *context, int fd)
{
    Pipes *pipes = context;
    ck_assert(fd == pipes->fds[0][0] || fd == pipes->fds[1][0]);
    pipes->calls++;
    net_unwatch(pipes->net, pipes->fds[0][0]);
    net_unwatch(pipes->net, pipes->fds[1][0]);
}

TEST(a_watch_may_end_another_that_is_ready_in_the_same_turn)
{
    Rig *rig = rig_new(NULL);
    Pipes pipes = {.net = rig->net};
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(pipe(pipes.fds[i]), 0);
        net_watch(rig->net, pipes.fds[i][0], unwatch_both, &pipes);
    }
    rig_assert_rests(rig);
    ck_assert_int_eq(pipes.calls, 0);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(write(pipes.fds[i][1], "x", 1), 1);
    rig_turn(rig, HOUR);
    rig_assert_rests(rig);
    ck_assert_int_eq(pipes.calls, 1);
    rig_free(rig);
}
