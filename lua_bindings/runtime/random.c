#include <lauxlib.h>
#include <string.h>

#include "runtime/arguments.h"
#include "runtime/runtime.h"

static uint64_t rotate(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static uint64_t draw_word(Random *random) {
    uint64_t *words = random->words;
    uint64_t drawn = rotate(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate(words[3], 45);
    return drawn;
}

/* Uniform from 0 to `most`, inclusive. */
static uint64_t draw_up_to(Random *random, uint64_t most) {
    uint64_t mask = most;
    for (int bits = 1; bits < 64; bits *= 2) mask |= mask >> bits;
    uint64_t drawn = draw_word(random) & mask;
    while (drawn > most) drawn = draw_word(random) & mask;
    return drawn;
}

/* SplitMix64 spreads the seed, so that similar seeds give different games. */
static void seed_generator(Random *random, uint64_t seed) {
    for (size_t index = 0; index < 4; index++) {
        seed += UINT64_C(0x9e3779b97f4a7c15);
        uint64_t word = (seed ^ seed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
        word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
        random->words[index] = word ^ word >> 31;
    }
}

void stance_random_restart(Runtime *runtime) {
    seed_generator(&runtime->random, runtime->config.seed);
    seed_generator(&runtime->draw_random, ~runtime->config.seed);
}

static double draw_fraction(Random *random) {
    return (double)(draw_word(random) >> 11) * 0x1p-53;
}

double stance_random_draw(void *context) {
    return draw_fraction(&((Runtime *)context)->random);
}

static Random *generator(lua_State *lua, const char *function) {
    Runtime *runtime = runtime_of(lua);
    const Call *call = &runtime->core->call;
    stance_arguments_refuse_loading(lua, function);
    return call->entity && call->kind == CALL_DRAW ? &runtime->draw_random : &runtime->random;
}

static int math_random(lua_State *lua) {
    Random *random = generator(lua, "math.random");
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, draw_fraction(random));
        return 1;
    }
    if (count > 2) return luaL_error(lua, "math.random: takes at most two arguments");
    lua_Integer least = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer most = luaL_checkinteger(lua, count);
    if (count == 1 && most == 0) {
        least = LUA_MININTEGER;
        most = LUA_MAXINTEGER;
    }
    luaL_argcheck(lua, least <= most, count, "interval is empty");
    uint64_t drawn = (uint64_t)least + draw_up_to(random, (uint64_t)most - (uint64_t)least);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static uint64_t seed_at(lua_State *lua, int index) {
    int is_whole = 0;
    uint64_t seed = (uint64_t)lua_tointegerx(lua, index, &is_whole);
    if (!is_whole) {
        double number = luaL_optnumber(lua, index, 0);
        memcpy(&seed, &number, sizeof seed);
    }
    return seed;
}

/* With no seed, Lua would take one from the clock. This uses the next random number instead. */
static int math_randomseed(lua_State *lua) {
    Random *random = generator(lua, "math.randomseed");
    if (random == &runtime_of(lua)->random) arguments_allow_change(lua, "math.randomseed");
    uint64_t first = lua_isnone(lua, 1) ? draw_word(random) : seed_at(lua, 1);
    uint64_t second = seed_at(lua, 2);
    seed_generator(random, first ^ rotate(second, 32));
    lua_pushinteger(lua, (lua_Integer)first);
    lua_pushinteger(lua, (lua_Integer)second);
    return 2;
}

void stance_random_open(lua_State *lua) {
    const luaL_Reg functions[] = {
        {"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
