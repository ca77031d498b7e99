/* A channel's address as the name of a socket or a pipe: "vault.4711.0". */
#ifndef STANCE_CHANNEL_ADDRESS_H
#define STANCE_CHANNEL_ADDRESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "channel.h"
#include "system.h"

enum { ADDRESS_TEXT_SIZE = CHANNEL_NAME_SIZE + 22, MAX_SERIAL = 100 };

static inline const char *channel_default_name(char path[PATH_SIZE]) {
    if (stance_system_program_path(path) || !strchr(path, '/')) return "";
    char *name = strrchr(path, '/') + 1, *ending = strrchr(name, '.');
    if (ending && strcmp(ending, ".exe") == 0) *ending = '\0';
    return name;
}

static inline ChannelAddress channel_address_for(const char *name) {
    ChannelAddress address = {.process = stance_system_process_id()};
    char path[PATH_SIZE];
    if (!name) name = channel_default_name(path);
    size_t length = strlen(name);
    if (length >= CHANNEL_NAME_SIZE) {
        length = CHANNEL_NAME_SIZE - 1;
        while (length > 0 && (name[length] & 0xc0) == 0x80) length--;
    }
    for (size_t i = 0; i < length; i++) {
        bool is_unfit = (unsigned char)name[i] < ' ' || strchr("/\\:*?\"<>|", name[i]);
        address.name[i] = (char)(is_unfit ? '_' : name[i]);
    }
    if (length == 0) strcpy(address.name, "game");
    return address;
}

static inline void channel_address_write(const ChannelAddress *address,
                                         char text[ADDRESS_TEXT_SIZE]) {
    snprintf(text, ADDRESS_TEXT_SIZE, "%s.%lu.%lu", address->name, (unsigned long)address->process,
             (unsigned long)address->serial);
}

static inline bool channel_address_read(const char *text, ChannelAddress *address) {
    const char *serial = strrchr(text, '.');
    if (!serial || serial == text) return false;
    const char *process = serial - 1;
    while (process > text && *process != '.') process--;
    if (process == text || process - text >= CHANNEL_NAME_SIZE) return false;
    *address = (ChannelAddress){.process = (uint32_t)strtoul(process + 1, NULL, 10),
                                .serial = (uint32_t)strtoul(serial + 1, NULL, 10)};
    memcpy(address->name, text, (size_t)(process - text));
    char written[ADDRESS_TEXT_SIZE];
    channel_address_write(address, written);
    return strcmp(written, text) == 0;
}

#endif
