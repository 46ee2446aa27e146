/* A language model's service on loopback that takes ten seconds over each reply. It prints its
 * port, and then a line for each request. */
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { THINKING_SECONDS = 10 };

static char reply[] = "{\"choices\":[{\"message\":{\"role\":\"assistant\",\"content\":\"Aye.\"}}]}";

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *body,
                              size_t *length, void **state)
{
    (void)context, (void)method, (void)version, (void)body;
    if (!*state || *length) {
        *state = connection;
        *length = 0;
        return MHD_YES;
    }
    puts(url);
    sleep(THINKING_SECONDS);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof reply - 1, reply, MHD_RESPMEM_PERSISTENT);
    enum MHD_Result queued = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return queued;
}

int main(void)
{
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_Daemon *service =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, 0, NULL,
                         NULL, answer, NULL, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_END);
    if (!service)
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%d\n", MHD_get_daemon_info(service, MHD_DAEMON_INFO_BIND_PORT)->port);
    pause();
}
