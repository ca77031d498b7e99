#include "save/envelope.h"

#include <inttypes.h>

enum { VERSION_AT = 8, LENGTH_AT = 16, CHECKSUM_AT = 24, BODY_AT = ENVELOPE_HEADER_SIZE };

static const struct {
    char magic[WORD_SIZE + 1];
    char noun[sizeof "storage file"];
    unsigned version;
} KINDS[] = {[ENVELOPE_SAVE] = {"STANCESV", "save", 2},
             [ENVELOPE_STORAGE] = {"STANCEST", "storage file", 2},
             [ENVELOPE_RECORDING] = {"STANCERC", "recording", 2}};

/* A bijection in each argument, so a change within one word always changes the checksum. */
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
    write_word(writer, KINDS[kind].version);
    write_word(writer, 0);
    write_word(writer, 0);
}

void stance_envelope_set_version(Buffer *writer, unsigned version) {
    if (!writer->no_memory) set_word_at((uint8_t *)writer->bytes + VERSION_AT, version);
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

static bool check_header(EnvelopeKind kind, const uint8_t *bytes, size_t size, Text *why) {
    const char *noun = KINDS[kind].noun;
    if (!size) {
        stance_text_add(why, "the %s is empty", noun);
    } else if (memcmp(bytes, KINDS[kind].magic, size < WORD_SIZE ? size : WORD_SIZE) != 0) {
        stance_text_add(why, "this is not a Stance %s", noun);
    } else if (size < BODY_AT) {
        stance_text_add(why, "the %s is truncated: it ends in its header", noun);
    } else if (word_at(bytes + VERSION_AT) > KINDS[kind].version) {
        stance_text_add(why,
                        "the %s is from a newer Stance: its format is version %" PRIu64
                        ", and this one reads up to %u",
                        noun, word_at(bytes + VERSION_AT), KINDS[kind].version);
    } else if (size < word_at(bytes + LENGTH_AT)) {
        stance_text_add(why, "the %s is truncated: it has %zu of its %" PRIu64 " bytes", noun, size,
                        word_at(bytes + LENGTH_AT));
    } else {
        return true;
    }
    return false;
}

bool stance_envelope_open(EnvelopeKind kind, const void *bytes, size_t size, Reader *body,
                          Text *why) {
    const uint8_t *file = bytes;
    if (!check_header(kind, file, size, why)) return false;
    *body = (Reader){
        .at = file + BODY_AT, .end = file + size, .version = (uint32_t)word_at(file + VERSION_AT)};
    reader_check(body, body->version != 0, "it has no version");
    reader_check(body, size == word_at(file + LENGTH_AT), "it is longer than it says");
    reader_check(body, word_at(file + CHECKSUM_AT) == checksum(file + BODY_AT, size - BODY_AT),
                 "its checksum is wrong");
    if (body->fault) stance_envelope_explain(kind, body, why);
    return !body->fault;
}

void stance_envelope_explain(EnvelopeKind kind, const Reader *body, Text *why) {
    const char *noun = KINDS[kind].noun;
    if (body->no_memory) {
        stance_text_add(why, "out of memory while reading the %s", noun);
    } else {
        stance_text_add(why, "the %s %s: %s", noun,
                        body->over_limit ? "does not fit" : "is corrupt", body->fault);
    }
}
