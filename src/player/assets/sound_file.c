#include "assets/sound_file.h"

#include "assets/file_numbers.h"

static bool wav_is_cut(const AssetBytes *bytes) {
    for (size_t at = 12; at + 8 <= bytes->size;) {
        Uint32 size = little_endian_at(bytes, at + 4, 4);
        bool is_too_long = size > bytes->size - at - 8;
        /* A program that writes to a pipe gives the largest size, as it cannot know the real one.
         */
        if (has_text_at(bytes, at, "data")) return is_too_long && size < 0x7fff0000;
        if (is_too_long) break;
        at += 8 + size + size % 2;
    }
    return true;
}

/* A complete file's last page has the end-of-stream flag. */
static bool ogg_is_cut(const AssetBytes *bytes) {
    enum { HEADER = 27, LAST_PAGE = 4 };
    bool has_ended = false;
    for (size_t at = 0; has_text_at(bytes, at, "OggS");) {
        size_t segments = byte_at(bytes, at + HEADER - 1), size = HEADER + segments;
        for (size_t i = 0; i < segments; i++) size += byte_at(bytes, at + HEADER + i);
        if (size > bytes->size - at) return true;
        has_ended = byte_at(bytes, at + 5) & LAST_PAGE;
        at += size;
    }
    return !has_ended;
}

/* ---- MP3 ------------------------------------------------------------------------------------ */

/* 0 unless a frame of layer III, with a stated bit rate, starts here. */
static size_t mp3_frame_size(const AssetBytes *bytes, size_t at) {
    static const Uint16 kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const Uint32 rates[4] = {44100, 48000, 32000};
    enum { MPEG_2_5, RESERVED, MPEG_2, MPEG_1 };
    Uint32 header = big_endian_at(bytes, at, 4), version = header >> 19 & 3;
    Uint32 rate = rates[header >> 10 & 3] >> (version == MPEG_1 ? 0 : version == MPEG_2 ? 1 : 2);
    Uint32 bits = kilobits[version == MPEG_1][header >> 12 & 15] * 1000U;
    if ((header & 0xffe60000) != 0xffe20000 || version == RESERVED || !rate || !bits) return 0;
    return (version == MPEG_1 ? 144 : 72) * bits / rate + (header >> 9 & 1);
}

/* Encoders note the length in the first frame, at a place that depends on its format. Most leave
 * that frame out of their count, so one more is expected if the count of bytes agrees. */
static size_t mp3_stated_frames(const AssetBytes *bytes, size_t first) {
    enum { HAS_FRAMES = 1, HAS_BYTES = 2 };
    static const size_t places[] = {13, 21, 36};
    for (size_t i = 0; i < SDL_arraysize(places); i++) {
        size_t at = first + places[i];
        Uint32 flags = byte_at(bytes, at + 7);
        if (!(has_text_at(bytes, at, "Xing") || has_text_at(bytes, at, "Info")) ||
            !(flags & HAS_FRAMES))
            continue;
        bool lacks_bytes =
            flags & HAS_BYTES && big_endian_at(bytes, at + 12, 4) > bytes->size - first;
        return (size_t)big_endian_at(bytes, at + 8, 4) + lacks_bytes;
    }
    return 0;
}

static bool mp3_is_cut(const AssetBytes *bytes, size_t first) {
    while (first < bytes->size && bytes->data[first] == 0) first++;
    size_t at = first, frames = 0;
    for (size_t size; (size = mp3_frame_size(bytes, at)); at += size, frames++)
        if (size > bytes->size - at) return true;
    /* Anything else that follows is a tag, or damage that the decoder steps over. */
    if (bytes->size - at >= 4) return false;
    return at < bytes->size || frames == 0 || frames < mp3_stated_frames(bytes, first);
}

/* ---- FLAC ----------------------------------------------------------------------------------- */

static Uint32 add_to_crc(Uint32 crc, Uint32 byte, int bits, Uint32 polynomial) {
    crc ^= byte << (bits - 8);
    for (int i = 0; i < 8; i++)
        crc = crc >> (bits - 1) ? crc << 1 ^ (polynomial | 1U << bits) : crc << 1;
    return crc;
}

/* If a frame's header starts here, how many samples the stream has up to that frame's end; else 0.
 */
static Uint64 flac_frame_end(const AssetBytes *bytes, size_t start, Uint32 fixed_block) {
    if (big_endian_at(bytes, start, 2) >> 1 != 0x7ffc) return 0;
    Uint32 block_code = byte_at(bytes, start + 2) >> 4, rate_code = byte_at(bytes, start + 2) & 15;
    size_t at = start + 4;
    /* The position is encoded like a UTF-8 character. */
    Uint64 position = byte_at(bytes, at++);
    int ones = 0;
    while (ones < 7 && position & 0x80U >> ones) ones++;
    position &= 0x7fU >> ones;
    for (int i = 1; i < ones; i++) position = position << 6 | (byte_at(bytes, at++) & 0x3f);

    Uint32 block = block_code < 2 ? 192 : block_code < 6 ? 144U << block_code : 1U << block_code;
    if (block_code == 6 || block_code == 7) {
        block = big_endian_at(bytes, at, (int)block_code - 5) + 1;
        at += block_code - 5;
    }
    at += rate_code == 12 ? 1 : rate_code == 13 || rate_code == 14 ? 2 : 0;
    Uint32 crc = 0;
    for (size_t i = start; i <= at; i++) crc = add_to_crc(crc, byte_at(bytes, i), 8, 0x07);
    bool counts_samples = byte_at(bytes, start + 1) & 1;
    return crc ? 0 : (counts_samples ? position : position * fixed_block) + block;
}

/* A whole frame ends with its checksum, and then the file does or a tag begins. */
static bool flac_frame_is_last(const AssetBytes *bytes, size_t at) {
    for (Uint32 crc = 0; at < bytes->size;) {
        crc = add_to_crc(crc, bytes->data[at++], 16, 0x8005);
        if (crc == 0 && (at == bytes->size || has_text_at(bytes, at, "TAG") ||
                         has_text_at(bytes, at, "APETAG")))
            return true;
    }
    return false;
}

static bool flac_is_cut(const AssetBytes *bytes, size_t start) {
    enum { MAX_FRAMES_TRIED = 8 };
    size_t info = start + 8;
    Uint32 fixed_block = big_endian_at(bytes, info + 2, 2);
    Uint64 total =
        (Uint64)(byte_at(bytes, info + 13) & 15) << 32 | big_endian_at(bytes, info + 14, 4);
    int tried = 0;
    for (size_t at = bytes->size; at > info && tried < MAX_FRAMES_TRIED; at--) {
        Uint64 end = flac_frame_end(bytes, at, fixed_block);
        /* A total of 0 means that the encoder did not know it. */
        if (end == 0 || (total && end != total)) continue;
        if (flac_frame_is_last(bytes, at)) return false;
        tried++;
    }
    return true;
}

bool sound_file_is_cut(const AssetBytes *bytes) {
    if (has_text_at(bytes, 0, "RIFF") && has_text_at(bytes, 8, "WAVE")) return wav_is_cut(bytes);
    if (has_text_at(bytes, 0, "OggS")) return ogg_is_cut(bytes);
    size_t start = 0;
    if (has_text_at(bytes, 0, "ID3")) {
        for (size_t i = 6; i < 10; i++) start = start << 7 | (byte_at(bytes, i) & 0x7f);
        start += 10;
        if (start >= bytes->size) return true;
    }
    if (has_text_at(bytes, start, "fLaC")) return flac_is_cut(bytes, start);
    return (start || mp3_frame_size(bytes, 0)) && mp3_is_cut(bytes, start);
}
