/* The earlier names of what envelope.h and plain_data.h offer, until their callers have moved. */
#include "save/plain_data.h"
#include "save/saver.h"
#include "stance_tools.h"

void stance_tools_seal_recording(void *bytes, size_t size) {
    memcpy(bytes, "STANCERC", WORD_SIZE);
    set_word_at((uint8_t *)bytes + WORD_SIZE, 1);
    stance_envelope_seal(bytes, size);
}

stance_status stance_tools_check_recording(stance_host *host, const void *bytes, size_t size) {
    Reader body;
    return stance_saver_open(host, ENVELOPE_RECORDING, bytes, size, &body);
}

stance_status stance_tools_encode(stance_host *host, lua_State *lua, int index, const char *name,
                                  const void **bytes, size_t *size) {
    return stance_plain_data_encode(host, lua, index, name, bytes, size);
}

stance_status stance_tools_decode(stance_host *host, lua_State *lua, const void *bytes,
                                  size_t size) {
    return stance_plain_data_decode(host, lua, bytes, size);
}
