#include "battle.h"

static const char MAIN[] = LUA(
    local function recruit(self)
        self.recruits = self.recruits + 1
        spawn("orc", { side = self.recruits % 2 })
    end
    return machine "main" {
        data = { recruits = 0, fallen = {} },
        state "battle" {
            scene = true,
            sequence { { recruit, times = 4 }, { wait(1.5), recruit, loop = true } },
            on("ended.orc", function(self, orc) table.insert(self.fallen, tostring(orc)) end),
            on("pause", { push = "paused" }),
            every(2, function(self) emit("score", { fallen = self.fallen }) end),
        },
        state "paused" { after(0.5, { pop = true }) },
    });

static const char ORC[] = LUA(
    local function find_foe(self)
        for _, other in ipairs(entities "orc") do
            if other.side ~= self.side then self.foe = other end
        end
        return send(self, "ready", nil, math.random(3) / 10)
    end
    local function swing(self)
        local roll = dice.roll(math.random(6), "axe")
        if self.foe then send(self.foe, "hit", { damage = roll.total }) end
    end
    return machine "orc" {
        data = { hp = 30, x = 0 },
        state "alive" {
            when(function(self) return self.hp <= 0 end, "dead"),
            listen("hit", function(self, hit) self.hp = self.hp - hit.damage end),
            state "well" {
                parallel = true,
                on("hit", { guard = function(_, hit) return hit.damage > 5 end, push = "stunned" }),
                state "legs" {
                    history "gait" {},
                    state "stand" { after(function() return math.random(4) / 4 end, "walk") },
                    state "walk" {
                        execute = function(self, dt) self.x = self.x + dt end,
                        draw = function(self) assert(self.x >= 0) end,
                        after(0.7, "stand"),
                    },
                },
                state "arms" {
                    state "search" { enter = find_foe, on("ready", "attack") },
                    state "attack" { sequence { { wait(0.2), swing, times = 2 } }, done("search") },
                },
            },
            state "stunned" {
                enter = function(self) set_time_scale(self, 0.5, 0.1) end,
                defer("ready"),
                after(0.3, { pop = true }),
            },
        },
        state "dead" { final = true },
    });

void battle_write(Game *game) {
    game_write(game, "main.lua", MAIN);
    game_write(game, "foes/orc.lua", ORC);
}

stance_status battle_roll(stance_call *call, void *context) {
    (void)context;
    const stance_field roll[] = {{"total", stance_number(stance_call_number(call, 0) + 1)},
                                 {"weapon", stance_call_argument(call, 1)}};
    return stance_call_return(call, stance_fields(roll, 2));
}

/* FNV-1a, a word at a time. */
static void mix(BattleRecord *record, uint64_t word) {
    record->hash = (record->hash ^ word) * UINT64_C(0x100000001b3);
}

static void mix_text(BattleRecord *record, const char *text) {
    for (; text && *text; text++) mix(record, (unsigned char)*text);
    mix(record, 0);
}

static void record_step(void *context, const stance_step *step) {
    BattleRecord *record = context;
    uint64_t time_bits = 0;
    memcpy(&time_bits, &step->time, sizeof time_bits);
    mix(record, time_bits);
    mix(record, time_bits >> 32);
    mix(record, step->number);
    mix(record, step->cause);
    mix(record, step->outcome);
    mix_text(record, step->event);
    for (int i = 0; i < step->change_count; i++) {
        mix(record, step->changes[i].kind);
        mix_text(record, step->changes[i].path);
    }
    record->steps++;
}

BattleRecord battle_play(Game *game) {
    enum { FRAMES = 1200, PAUSE_FRAME = 200, EDIT_FRAME = 500 };
    stance_host *host = game->host;
    BattleRecord record = {.hash = UINT64_C(0xcbf29ce484222325)};
    battle_write(game);
    record.failures += stance_define(host, "dice.roll", battle_roll, NULL) != STANCE_OK;
    record.failures += stance_set_trace(host, record_step, &record) != STANCE_OK;
    record.failures += game_load(game) != STANCE_OK;
    stance_entity main = stance_spawn(host, "main", NULL, NULL, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == PAUSE_FRAME)
            record.failures += game_dispatch(game, main, "pause") != STANCE_OK;
        if (frame == EDIT_FRAME) {
            game_edit(game, "foes/orc.lua", "after(0.7", "after(0.4");
            record.failures += stance_reload(host) != STANCE_OK;
        }
        record.failures += stance_update(host, 1.0 / 60) != STANCE_OK;
        record.failures += stance_draw(host) != STANCE_OK;
    }
    record.failures += stance_set_trace(host, NULL, NULL) != STANCE_OK;
    return record;
}
