/* Named pipes. Each listener also holds a file of its address's name in the user's temporary
 * folder, by which viewers find it, and which Windows removes when the game ends in any way. */
#include "channel.h"

#ifdef _WIN32

#include "channel_address.h"
#include "windows/win32.h"

/* A write that does not fit moves nothing, so each is small beside the pipe. */
enum { PIPE_SIZE = 1 << 18, LARGEST_WRITE = 1 << 13, PIPE_NAME_SIZE = ADDRESS_TEXT_SIZE + 20 };

#define REFUSED "the system refuses a named pipe"

struct ChannelListener {
    HANDLE waiting; /* the instance of the pipe that the next viewer gets */
    HANDLE marker;
    wchar_t name[PIPE_NAME_SIZE];
};

struct Channel {
    HANDLE pipe;
};

static bool marker_path(const char *address, char path[PATH_SIZE]) {
    wchar_t wide[MAX_PATH + 1];
    char folder[PATH_SIZE];
    if (!read_variable(L"XDG_RUNTIME_DIR", folder) &&
        !(GetTempPathW(MAX_PATH + 1, wide) && narrow_text(wide, folder)))
        return false;
    return snprintf(path, PATH_SIZE, "%s/stance/%s", folder, address) < PATH_SIZE;
}

static void name_pipe(const ChannelAddress *address, wchar_t name[PIPE_NAME_SIZE]) {
    char text[PIPE_NAME_SIZE] = "\\\\.\\pipe\\stance.";
    channel_address_write(address, text + strlen(text));
    MultiByteToWideChar(CP_UTF8, 0, text, -1, name, PIPE_NAME_SIZE);
}

static Channel *channel_over(HANDLE pipe) {
    Channel *channel = malloc(sizeof *channel);
    if (channel) channel->pipe = pipe;
    if (!channel) CloseHandle(pipe);
    return channel;
}

/* ---- The game's end ------------------------------------------------------------------------- */

/* Its access list names this user alone. */
static HANDLE create_pipe(const wchar_t *name, DWORD flags) {
    enum { ROOM = 256 };
    union {
        TOKEN_USER token;
        ACL list;
        char room[ROOM];
    } user, access;
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return INVALID_HANDLE_VALUE;
    bool knows_user = GetTokenInformation(token, TokenUser, &user, ROOM, &size);
    CloseHandle(token);
    SECURITY_DESCRIPTOR security;
    if (!knows_user || !InitializeAcl(&access.list, ROOM, ACL_REVISION) ||
        !AddAccessAllowedAce(&access.list, ACL_REVISION, FILE_ALL_ACCESS, user.token.User.Sid) ||
        !InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION) ||
        !SetSecurityDescriptorDacl(&security, TRUE, &access.list, FALSE))
        return INVALID_HANDLE_VALUE;
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, &security, FALSE};
    return CreateNamedPipeW(name, PIPE_ACCESS_DUPLEX | flags,
                            PIPE_TYPE_BYTE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS,
                            PIPE_UNLIMITED_INSTANCES, PIPE_SIZE, PIPE_SIZE, 0, &attributes);
}

static HANDLE create_marker(const ChannelAddress *address) {
    char text[ADDRESS_TEXT_SIZE], path[PATH_SIZE];
    WidePath wide;
    channel_address_write(address, text);
    if (!marker_path(text, path)) return INVALID_HANDLE_VALUE;
    make_folders_for(path);
    return CreateFileW(widen_path(path, &wide), GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                       FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

const char *stance_channel_listen(const char *name, ChannelListener **listener) {
    ChannelListener *made = malloc(sizeof *made);
    *listener = NULL;
    if (!made) return "out of memory";
    ChannelAddress address = channel_address_for(name);
    for (; address.serial < MAX_SERIAL; address.serial++) {
        name_pipe(&address, made->name);
        made->waiting = create_pipe(made->name, FILE_FLAG_FIRST_PIPE_INSTANCE);
        if (made->waiting == INVALID_HANDLE_VALUE) continue;
        made->marker = create_marker(&address);
        if (made->marker != INVALID_HANDLE_VALUE) {
            *listener = made;
            return NULL;
        }
        CloseHandle(made->waiting);
    }
    free(made);
    return REFUSED;
}

Channel *stance_channel_accept(ChannelListener *listener) {
    if (ConnectNamedPipe(listener->waiting, NULL)) return NULL;
    /* The second is a viewer that has already left; what it sent can still be read. */
    if (GetLastError() != ERROR_PIPE_CONNECTED && GetLastError() != ERROR_NO_DATA) return NULL;
    HANDLE connected = listener->waiting, next = create_pipe(listener->name, 0);
    if (next == INVALID_HANDLE_VALUE) return NULL;
    listener->waiting = next;
    return channel_over(connected);
}

void stance_channel_stop_listening(ChannelListener *listener) {
    if (!listener) return;
    CloseHandle(listener->marker);
    CloseHandle(listener->waiting);
    free(listener);
}

/* ---- The viewer's end ----------------------------------------------------------------------- */

typedef struct MarkerVisit {
    void (*visit)(void *context, const ChannelAddress *address);
    void *context;
} MarkerVisit;

/* A marker that can be removed has outlived its game, through a loss of power. */
static bool visit_marker(void *context, const char *name) {
    const MarkerVisit *visit = context;
    ChannelAddress address;
    char path[PATH_SIZE];
    WidePath wide;
    if (channel_address_read(name, &address) && marker_path(name, path) &&
        !DeleteFileW(widen_path(path, &wide)) && GetLastError() == ERROR_SHARING_VIOLATION)
        visit->visit(visit->context, &address);
    return true;
}

const char *stance_channel_list(void (*visit)(void *context, const ChannelAddress *address),
                                void *context) {
    char folder[PATH_SIZE];
    if (!marker_path("", folder)) return "there is no temporary folder";
    stance_system_list(folder, visit_marker, &(MarkerVisit){visit, context});
    return NULL;
}

const char *stance_channel_connect(const ChannelAddress *address, Channel **channel) {
    wchar_t name[PIPE_NAME_SIZE];
    *channel = NULL;
    name_pipe(address, name);
    HANDLE pipe = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                              SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, NULL);
    if (pipe == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_PIPE_BUSY ? "the game does not answer"
                                                 : "the game has ended";
    /* Anyone may make a pipe of any name. */
    ULONG server = 0;
    DWORD mode = PIPE_READMODE_BYTE | PIPE_NOWAIT;
    if (!GetNamedPipeServerProcessId(pipe, &server) || server != address->process ||
        !SetNamedPipeHandleState(pipe, &mode, NULL, NULL)) {
        CloseHandle(pipe);
        return REFUSED;
    }
    *channel = channel_over(pipe);
    return *channel ? NULL : "out of memory";
}

/* ---- Both ends ------------------------------------------------------------------------------ */

bool stance_channel_send(Channel *channel, const void *bytes, size_t size, size_t *sent) {
    *sent = 0;
    for (DWORD count = 1; count > 0 && *sent < size; *sent += count) {
        size_t left = size - *sent;
        if (!WriteFile(channel->pipe, (const char *)bytes + *sent,
                       left < LARGEST_WRITE ? (DWORD)left : LARGEST_WRITE, &count, NULL))
            return false;
    }
    return true;
}

bool stance_channel_receive(Channel *channel, void *bytes, size_t capacity, size_t *received) {
    DWORD count = 0;
    bool is_open = capacity == 0 ||
                   ReadFile(channel->pipe, bytes,
                            capacity < PIPE_SIZE ? (DWORD)capacity : PIPE_SIZE, &count, NULL) ||
                   GetLastError() == ERROR_NO_DATA;
    *received = count;
    return is_open;
}

void stance_channel_close(Channel *channel) {
    if (channel) CloseHandle(channel->pipe);
    free(channel);
}

#endif
