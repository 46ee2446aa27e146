#include "loam/base/address.h"

#include "loam/base/text.h"

#include <arpa/inet.h>

enum { V4_OFFSET = 12 };

static const Address v4_prefix = {{[10] = 0xff, [11] = 0xff}};

bool address_is_v4(Address address)
{
    return memcmp(address.bytes, v4_prefix.bytes, V4_OFFSET) == 0;
}

bool address_parse(const char *text, Address *address)
{
    if (text_equal(text, "localhost"))
        text = "127.0.0.1";
    size_t length = strlen(text);
    bool bracketed = length > 2 && text[0] == '[' && text[length - 1] == ']';
    char *bare = mem_copy(text + bracketed, length - 2 * (size_t)bracketed);
    *address = v4_prefix;
    bool read = inet_pton(AF_INET, bare, address->bytes + V4_OFFSET) == 1 ||
                inet_pton(AF_INET6, bare, address->bytes) == 1;
    free(bare);
    return read;
}

Address address_from_socket(const struct sockaddr_storage *socket, int *port)
{
    Address address = v4_prefix;
    if (socket->ss_family == AF_INET) {
        const struct sockaddr_in *v4 = (const struct sockaddr_in *)socket;
        memcpy(address.bytes + V4_OFFSET, &v4->sin_addr, sizeof v4->sin_addr);
        *port = ntohs(v4->sin_port);
    } else {
        const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)socket;
        memcpy(address.bytes, &v6->sin6_addr, sizeof v6->sin6_addr);
        *port = ntohs(v6->sin6_port);
    }
    return address;
}

socklen_t address_to_socket(Address address, int port, struct sockaddr_storage *socket)
{
    if (address_is_v4(address)) {
        struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
        memcpy(&v4.sin_addr, address.bytes + V4_OFFSET, sizeof v4.sin_addr);
        memcpy(socket, &v4, sizeof v4);
        return sizeof v4;
    }
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)};
    memcpy(&v6.sin6_addr, address.bytes, sizeof v6.sin6_addr);
    memcpy(socket, &v6, sizeof v6);
    return sizeof v6;
}

const char *address_format(Address address, char text[ADDRESS_TEXT_SIZE])
{
    if (address_is_v4(address))
        return inet_ntop(AF_INET, address.bytes + V4_OFFSET, text, ADDRESS_TEXT_SIZE);
    return inet_ntop(AF_INET6, address.bytes, text, ADDRESS_TEXT_SIZE);
}

bool address_is_loopback(Address address)
{
    if (address_is_v4(address))
        return address.bytes[V4_OFFSET] == 127;
    return memcmp(address.bytes, &in6addr_loopback, sizeof address.bytes) == 0;
}

uint64_t address_subscriber(Address address)
{
    uint64_t half;
    memcpy(&half, address.bytes + (address_is_v4(address) ? sizeof half : 0), sizeof half);
    return half;
}

static bool parse_range(char *text, AddressRange *range)
{
    const char *host = strsep(&text, "/");
    if (!address_parse(host, &range->base))
        return false;
    int width = strchr(host, ':') ? 128 : 32;
    int64_t bits = width;
    if (text && (!text_to_int(text, &bits) || bits < 0 || bits > width))
        return false;
    range->bits = (int)bits + 128 - width;
    return true;
}

bool address_ranges_parse(const char *text, AddressRanges *ranges)
{
    char *copy = mem_copy_text(text), *rest = copy;
    bool read = true;
    for (char *word; read && (word = strsep(&rest, ", "));) {
        AddressRange range;
        if (*word && (read = parse_range(word, &range)))
            array_push(ranges, range);
    }
    free(copy);
    return read;
}

bool address_ranges_hold(const AddressRanges *ranges, Address address)
{
    array_each (range, ranges) {
        int whole = range->bits / 8, rest = range->bits % 8;
        if (memcmp(range->base.bytes, address.bytes, (size_t)whole) == 0 &&
            (rest == 0 || (range->base.bytes[whole] ^ address.bytes[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

bool addresses_are_loopback(const AddressRanges *ranges)
{
    array_each (range, ranges)
        if (!address_is_loopback(range->base))
            return false;
    return true;
}
