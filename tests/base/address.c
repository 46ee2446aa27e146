/* Addresses as data. Nothing here opens a socket. */
#include "loam/base/address.h"
#include "test.h"

static Address at(const char *text)
{
    Address address;
    ck_assert_msg(address_parse(text, &address), "%s", text);
    return address;
}

TEST(an_address_survives_a_socket_address_and_is_written_one_way)
{
    static const char *const rows[][2] = {
        {"192.0.2.1", "192.0.2.1"},        {"LocalHost", "127.0.0.1"},       {"[::1]", "::1"},
        {"::ffff:192.0.2.1", "192.0.2.1"}, {"2001:DB8:0::1", "2001:db8::1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct sockaddr_storage socket;
        char text[ADDRESS_TEXT_SIZE];
        int port;
        address_to_socket(at(rows[i][0]), 65535, &socket);
        ck_assert_int_eq(socket.ss_family, strchr(rows[i][1], ':') ? AF_INET6 : AF_INET);
        ck_assert_str_eq(address_format(address_from_socket(&socket, &port), text), rows[i][1]);
        ck_assert_int_eq(port, 65535);
    }
}

TEST(what_is_no_address_or_range_is_refused)
{
    static const char *const wrong[] = {
        "[]",  "192.0.2", "192.0.2.256",   "example.org", "192.0.2.1:23", "192.0.2.0/33", "::/129",
        "::/", "::/-1",   "192.0.2.0/8/8", "/8"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        AddressRanges ranges = {0};
        ck_assert_msg(!address_ranges_parse(wrong[i], &ranges), "%s", wrong[i]);
    }
}

TEST(loopback_and_subscribers)
{
    ck_assert(address_is_loopback(at("127.9.9.9")) && address_is_loopback(at("::1")));
    ck_assert(!address_is_loopback(at("::")) && !address_is_loopback(at("2001:db8::7f00:1")));
    ck_assert(address_subscriber(at("2001:db8::1")) == address_subscriber(at("2001:db8::f:0:0:2")));
    ck_assert(address_subscriber(at("2001:db8::1")) != address_subscriber(at("2001:db8:0:1::1")));
    ck_assert(address_subscriber(at("192.0.2.1")) != address_subscriber(at("192.0.2.2")));
}

TEST(a_list_holds_what_any_of_its_ranges_does)
{
    AddressRanges ranges = {0};
    ck_assert(!address_ranges_hold(&ranges, at("::1")));
    ck_assert(address_ranges_parse(" 192.0.2.0/25,, [::1] 198.51.100.7", &ranges));
    ck_assert(address_ranges_hold(&ranges, at("192.0.2.127")));
    ck_assert(address_ranges_hold(&ranges, at("::1")));
    ck_assert(address_ranges_hold(&ranges, at("198.51.100.7")));
    ck_assert(!address_ranges_hold(&ranges, at("192.0.2.128")));
    array_free(&ranges);
}

TEST(a_range_holds_an_address_until_a_bit_of_its_prefix_differs)
{
    static const struct {
        const char *base;
        int width;
    } families[] = {{"192.0.2.77", 32}, {"2001:db8::5a5a", 128}};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        int width = families[i].width;
        for (int bits = 0; bits <= width; bits++) {
            AddressRanges ranges = {0};
            ck_assert(address_ranges_parse(test_format("%s/%d", families[i].base, bits), &ranges));
            for (int flipped = 0; flipped < width; flipped++) {
                Address other = at(families[i].base);
                other.bytes[(128 - width + flipped) / 8] ^= (uint8_t)(0x80 >> flipped % 8);
                ck_assert(address_ranges_hold(&ranges, other) == (flipped >= bits));
            }
            array_free(&ranges);
        }
    }
}
