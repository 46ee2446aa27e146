/* Network addresses and ranges of them. IPv4 is held in its IPv6 mapping. */
#ifndef LOAM_BASE_ADDRESS_H
#define LOAM_BASE_ADDRESS_H

#include "loam/base/buf.h"

#include <sys/socket.h>

enum { ADDRESS_TEXT_SIZE = 46 };

typedef struct {
    uint8_t bytes[16];
} Address;

typedef struct {
    Address base;
    int bits;
} AddressRange;

typedef ARRAY(AddressRange) AddressRanges;

/* Reads 192.0.2.1, ::1, [::1] or localhost. */
bool address_parse(const char *text, Address *address);
Address address_from_socket(const struct sockaddr_storage *socket, int *port);
/* Returns the length of what it filled in. */
socklen_t address_to_socket(Address address, int port, struct sockaddr_storage *socket);
const char *address_format(Address address, char text[ADDRESS_TEXT_SIZE]);
bool address_is_v4(Address address);
bool address_is_loopback(Address address);
/* What limits count by: an IPv4 address, or the /64 of an IPv6 one, since one subscriber
 * commands a whole /64. */
uint64_t address_subscriber(Address address);

/* Adds addresses and ranges (192.0.2.0/24), separated by commas or spaces. */
bool address_ranges_parse(const char *text, AddressRanges *ranges);
bool address_ranges_hold(const AddressRanges *ranges, Address address);
/* Whether each of them is. */
bool addresses_are_loopback(const AddressRanges *ranges);

#endif
