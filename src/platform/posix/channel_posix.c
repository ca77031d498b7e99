/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#undef _GNU_SOURCE
#define _GNU_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "channel.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "channel_address.h"

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0 /* SO_NOSIGPIPE does it */
#endif

enum { BACKLOG = 8 };

/* Only this user can enter it, which is all that keeps others out. */
typedef struct SocketFolder {
    char path[PATH_SIZE];
    int handle;
} SocketFolder;

struct ChannelListener {
    int socket;
    SocketFolder folder;
    char name[ADDRESS_TEXT_SIZE];
};

struct Channel {
    int socket;
};

static const char *open_folder(SocketFolder *folder) {
    const char *runtime = getenv("XDG_RUNTIME_DIR"); /* NOLINT(concurrency-mt-unsafe) */
    struct stat status;
    /* After `su` it may still name the first user's folder. */
    if (runtime && *runtime == '/' && stat(runtime, &status) == 0 && status.st_uid == geteuid()) {
        snprintf(folder->path, PATH_SIZE, "%s/stance", runtime);
    } else {
        snprintf(folder->path, PATH_SIZE, "/tmp/stance-%lu", (unsigned long)geteuid());
    }
    mkdir(folder->path, 0700);
    folder->handle = open(folder->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder->handle < 0)
        return "the folder for sockets ($XDG_RUNTIME_DIR/stance or /tmp/stance-UID) cannot be made";
    if (fstat(folder->handle, &status) == 0 && status.st_uid == geteuid() &&
        (status.st_mode & 077) == 0)
        return NULL;
    close(folder->handle);
    return "the folder for sockets ($XDG_RUNTIME_DIR/stance or /tmp/stance-UID) is not this "
           "user's alone";
}

/* A socket's path must be short. On Linux, a long one is reached through the open folder. */
static struct sockaddr_un socket_path(const SocketFolder *folder, const char *name) {
    struct sockaddr_un path = {.sun_family = AF_UNIX};
    int room = (int)sizeof path.sun_path;
    if (snprintf(path.sun_path, (size_t)room, "%s/%s", folder->path, name) >= room &&
        snprintf(path.sun_path, (size_t)room, "/proc/self/fd/%d/%s", folder->handle, name) >= room)
        path.sun_path[0] = '\0';
    return path;
}

static int prepare_socket(int socket) {
    if (socket < 0) return socket;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, O_NONBLOCK);
#ifdef SO_NOSIGPIPE
    setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    return socket;
}

static Channel *channel_over(int socket) {
    Channel *channel = socket < 0 ? NULL : malloc(sizeof *channel);
    if (channel) channel->socket = socket;
    if (!channel && socket >= 0) close(socket);
    return channel;
}

/* Whether a process has this socket open. One that a killed game left is removed. Connecting with
 * the wrong type tells the two apart, and the game never hears of it. */
static bool check_alive(const SocketFolder *folder, const char *name) {
    struct sockaddr_un path = socket_path(folder, name);
    int probe = prepare_socket(socket(AF_UNIX, SOCK_DGRAM, 0));
    if (probe < 0) return true;
    int error = connect(probe, (struct sockaddr *)&path, sizeof path) == 0 ? 0 : errno;
    close(probe);
    if (error == ECONNREFUSED) unlinkat(folder->handle, name, 0);
    return error != ECONNREFUSED && error != ENOENT;
}

static void visit_folder(const SocketFolder *folder,
                         void (*visit)(void *context, const ChannelAddress *address),
                         void *context) {
    DIR *names = opendir(folder->path);
    if (!names) return;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is not shared */
    for (const struct dirent *entry; (entry = readdir(names));) {
        ChannelAddress address;
        if (channel_address_read(entry->d_name, &address) && check_alive(folder, entry->d_name) &&
            visit)
            visit(context, &address);
    }
    closedir(names);
}

/* ---- The game's end ------------------------------------------------------------------------- */

static bool bind_free_address(ChannelListener *listener, const char *name) {
    ChannelAddress address = channel_address_for(name);
    for (; address.serial < MAX_SERIAL; address.serial++) {
        channel_address_write(&address, listener->name);
        struct sockaddr_un path = socket_path(&listener->folder, listener->name);
        if (!path.sun_path[0]) return false;
        if (bind(listener->socket, (struct sockaddr *)&path, sizeof path) == 0) return true;
        if (errno != EADDRINUSE) return false;
    }
    return false;
}

const char *stance_channel_listen(const char *name, ChannelListener **listener) {
    ChannelListener *made = malloc(sizeof *made);
    *listener = NULL;
    const char *problem = made ? open_folder(&made->folder) : "out of memory";
    if (problem) {
        free(made);
        return problem;
    }
    visit_folder(&made->folder, NULL, NULL); /* clears away what killed games have left */
    made->socket = prepare_socket(socket(AF_UNIX, SOCK_STREAM, 0));
    bool is_bound = made->socket >= 0 && bind_free_address(made, name);
    if (is_bound && listen(made->socket, BACKLOG) == 0) {
        *listener = made;
        return NULL;
    }
    if (!is_bound) made->name[0] = '\0';
    stance_channel_stop_listening(made);
    return "the system refuses a local socket";
}

Channel *stance_channel_accept(ChannelListener *listener) {
    /* An accept that finds nobody costs several times as much. */
    if (poll(&(struct pollfd){.fd = listener->socket, .events = POLLIN}, 1, 0) <= 0) return NULL;
    return channel_over(prepare_socket(accept(listener->socket, NULL, NULL)));
}

void stance_channel_stop_listening(ChannelListener *listener) {
    if (!listener) return;
    if (listener->name[0]) unlinkat(listener->folder.handle, listener->name, 0);
    if (listener->socket >= 0) close(listener->socket);
    close(listener->folder.handle);
    free(listener);
}

/* ---- The viewer's end ----------------------------------------------------------------------- */

const char *stance_channel_list(void (*visit)(void *context, const ChannelAddress *address),
                                void *context) {
    SocketFolder folder;
    const char *problem = open_folder(&folder);
    if (problem) return problem;
    visit_folder(&folder, visit, context);
    close(folder.handle);
    return NULL;
}

const char *stance_channel_connect(const ChannelAddress *address, Channel **channel) {
    SocketFolder folder;
    char name[ADDRESS_TEXT_SIZE];
    *channel = NULL;
    const char *problem = open_folder(&folder);
    if (problem) return problem;
    channel_address_write(address, name);
    struct sockaddr_un path = socket_path(&folder, name);
    *channel = channel_over(prepare_socket(socket(AF_UNIX, SOCK_STREAM, 0)));
    if (!*channel) {
        problem = "the system refuses a local socket";
    } else if (connect((*channel)->socket, (struct sockaddr *)&path, sizeof path) != 0) {
        problem = errno == EAGAIN ? "the game does not answer" : "the game has ended";
        stance_channel_close(*channel);
        *channel = NULL;
    }
    close(folder.handle);
    return problem;
}

/* ---- Both ends ------------------------------------------------------------------------------ */

static bool may_try_again(void) {
    return errno == EAGAIN || errno == EINTR || errno == ENOBUFS;
}

bool stance_channel_send(Channel *channel, const void *bytes, size_t size, size_t *sent) {
    ssize_t count = size ? send(channel->socket, bytes, size, MSG_NOSIGNAL) : 0;
    *sent = count > 0 ? (size_t)count : 0;
    return count >= 0 || may_try_again();
}

bool stance_channel_receive(Channel *channel, void *bytes, size_t capacity, size_t *received) {
    *received = 0;
    if (capacity == 0) return true;
    ssize_t count = recv(channel->socket, bytes, capacity, 0);
    if (count > 0) *received = (size_t)count;
    return count > 0 || (count < 0 && may_try_again());
}

void stance_channel_close(Channel *channel) {
    if (channel) close(channel->socket);
    free(channel);
}

#endif
