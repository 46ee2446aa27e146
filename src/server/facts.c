/* Facts about the game, for MSSP crawlers. */
#include "internal.h"

#include "loam/base/version.h"

#include <stdio.h>

void server_list_facts(const Server *server, Buf *out,
                       void (*add)(Buf *out, const char *name, const char *value))
{
    const Settings *settings = server->settings;
    const struct {
        const char *name, *text;
        int64_t number;
    } facts[] = {
        {"NAME", .text = settings->game.name},
        {"PLAYERS", .number = server->core->character->instance_count},
        {"UPTIME", .number = server->started_unix},
        {"CODEBASE", .text = "Loam " LOAM_VERSION},
        {"CONTACT", .text = settings->game.contact},
        {"WEBSITE", .text = settings->game.website},
        {"HOSTNAME", .text = settings->game.host},
        {"PORT", .number = server->ports[PORT_TELNET]},
        {"TLS", .number = server->ports[PORT_TLS]},
        {"AREAS", .number = server->size.areas},
        {"ROOMS", .number = server->size.rooms},
        {"MOBILES", .number = server->size.mobs},
        {"OBJECTS", .number = server->size.items},
        {"ANSI", .number = 1},
        {"UTF-8", .number = 1},
        {"XTERM 256 COLORS", .number = 1},
        {"XTERM TRUE COLORS", .number = 1},
        {"GMCP", .number = 1},
        {"MCCP", .number = settings->net.compress},
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        char number[24];
        snprintf(number, sizeof number, "%lld", (long long)facts[i].number);
        if (facts[i].text ? *facts[i].text : facts[i].number != PORT_OFF)
            add(out, facts[i].name, facts[i].text ? facts[i].text : number);
    }
}
