#include "save/envelope.h"

#include <inttypes.h>

enum { VERSION = 1, VERSION_AT = 8, LENGTH_AT = 16, CHECKSUM_AT = 24, BODY_AT = 32 };

static const struct {
    char magic[WORD_SIZE + 1];
    char noun[sizeof "storage file"];
} KINDS[] = {{"STANCESV", "save"}, {"STANCEST", "storage file"}, {"STANCERC", "recording"}};

/* One to one in either argument, so a change within one word always shows. */
static uint64_t mix(uint64_t sum, uint64_t word) {
    sum += word * UINT64_C(0x9E3779B97F4A7C15);
    return (sum << 29 | sum >> 35) * UINT64_C(0xD1342543DE82EF95);
}

static uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = size;
    for (; size >= WORD_SIZE; size -= WORD_SIZE, bytes += WORD_SIZE) sum = mix(sum, word_at(bytes));
    uint8_t tail[WORD_SIZE] = {0};
    memcpy(tail, bytes, size);
    return mix(sum, word_at(tail));
}

void stance_envelope_begin(Buffer *writer, EnvelopeKind kind) {
    writer->size = 0;
    writer->no_memory = false;
    stance_write_bytes(writer, KINDS[kind].magic, WORD_SIZE);
    write_word(writer, VERSION);
    write_word(writer, 0);
    write_word(writer, 0);
}

void stance_envelope_end(Buffer *writer) {
    if (!writer->no_memory) stance_envelope_seal((uint8_t *)writer->bytes, writer->size);
}

bool stance_envelope_seal(uint8_t *bytes, size_t size) {
    if (size < BODY_AT) return false;
    set_word_at(bytes + LENGTH_AT, size);
    set_word_at(bytes + CHECKSUM_AT, checksum(bytes + BODY_AT, size - BODY_AT));
    return true;
}

static stance_status check_kind(stance_host *host, EnvelopeKind kind, const uint8_t *bytes,
                                size_t size) {
    const char *noun = KINDS[kind].noun;
    if (!size) return stance_host_fail(host, STANCE_BAD_DATA, "the %s is empty", noun);
    if (memcmp(bytes, KINDS[kind].magic, size < WORD_SIZE ? size : WORD_SIZE) != 0) {
        return stance_host_fail(host, STANCE_BAD_DATA, "this is not a Stance %s", noun);
    }
    if (size < BODY_AT) {
        return stance_host_fail(host, STANCE_BAD_DATA, "the %s is truncated: it ends in its header",
                                noun);
    }
    uint64_t version = word_at(bytes + VERSION_AT);
    if (version <= VERSION) return STANCE_OK;
    return stance_host_fail(host, STANCE_BAD_DATA,
                            "the %s is from a newer Stance: its format is version %" PRIu64
                            ", and this one reads up to %d",
                            noun, version, VERSION);
}

stance_status stance_envelope_open(stance_host *host, EnvelopeKind kind, const void *bytes,
                                   size_t size, Reader *body) {
    const uint8_t *file = bytes;
    stance_status status = check_kind(host, kind, file, size);
    if (status != STANCE_OK) return status;
    uint64_t length = word_at(file + LENGTH_AT);
    if (size < length) {
        return stance_host_fail(host, STANCE_BAD_DATA,
                                "the %s is truncated: it has %zu of its %" PRIu64 " bytes",
                                KINDS[kind].noun, size, length);
    }
    *body = (Reader){.at = file + BODY_AT, .end = file + size};
    reader_check(body, word_at(file + VERSION_AT) != 0, "it has no version");
    reader_check(body, size == length, "it is longer than it says");
    reader_check(body, word_at(file + CHECKSUM_AT) == checksum(file + BODY_AT, size - BODY_AT),
                 "its checksum is wrong");
    return body->fault ? stance_envelope_refuse(host, kind, body) : STANCE_OK;
}

stance_status stance_envelope_refuse(stance_host *host, EnvelopeKind kind, const Reader *body) {
    const char *noun = KINDS[kind].noun;
    if (body->no_memory) {
        return stance_host_fail(host, STANCE_NO_MEMORY, "out of memory while reading the %s", noun);
    }
    if (body->over_limit) {
        return stance_host_fail(host, STANCE_LIMIT, "the %s does not fit: %s", noun, body->fault);
    }
    return stance_host_fail(host, STANCE_BAD_DATA, "the %s is corrupt: %s", noun, body->fault);
}

_Static_assert((int)BODY_AT == STANCE_TOOLS_HEAD_SIZE, "the player leaves room for the head");

void stance_tools_seal_recording(void *bytes, size_t size) {
    memcpy(bytes, KINDS[ENVELOPE_RECORDING].magic, WORD_SIZE);
    set_word_at((uint8_t *)bytes + VERSION_AT, VERSION);
    stance_envelope_seal(bytes, size);
}

stance_status stance_tools_check_recording(stance_host *host, const void *bytes, size_t size) {
    Reader body;
    return stance_envelope_open(host, ENVELOPE_RECORDING, bytes, size, &body);
}
