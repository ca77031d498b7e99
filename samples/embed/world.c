#include "world.h"

#include <math.h>

/* @ the hero, * a gem, R a ram; a sentry points the way it first walks. */
static const char *const MAP[ROWS] = {
    /* clang-format off */
    "########################",
    "#*     #        #     *#",
    "#      #  >     #  v   #",
    "#  ##        *      ## #",
    "#  #                 # #",
    "#       ##    ##       #",
    "# @           <     R *#",
    "#       ##    ##       #",
    "#  #                 # #",
    "#  ##      *     <  ## #",
    "#      #        #      #",
    "#*     #  R     #     *#",
    "########################",
    /* clang-format on */
};

static const double HERO_SPEED = 4.5, HERO_SHOT_SPEED = 14, ENEMY_SHOT_SPEED = 7;
static const double MAX_ENEMY_SPEED = 20; /* any faster, and a body could pass through a wall */

/* ---- Geometry ------------------------------------------------------------------------------- */

bool world_is_wall(int column, int row) {
    return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS || MAP[row][column] == '#';
}

static bool is_in_wall(Point at) {
    return world_is_wall((int)floor(at.x), (int)floor(at.y));
}

static double distance(Point a, Point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

Point world_step(Point from, double heading, double length) {
    return (Point){from.x + cos(heading) * length, from.y + sin(heading) * length};
}

double world_reach(Point from, double heading, double range) {
    Point stride = world_step((Point){0, 0}, heading, 0.04);
    double reach = 0;
    while (reach < range && !is_in_wall(from)) {
        from = (Point){from.x + stride.x, from.y + stride.y};
        reach += 0.04;
    }
    return fmin(reach, range);
}

static bool body_fits(Point at) {
    const double r = BODY_RADIUS;
    return !is_in_wall((Point){at.x - r, at.y - r}) && !is_in_wall((Point){at.x + r, at.y - r}) &&
           !is_in_wall((Point){at.x - r, at.y + r}) && !is_in_wall((Point){at.x + r, at.y + r});
}

/* Slides along walls. Returns false if it met one. */
static bool move_body(Point *at, double heading, double length) {
    Point to = world_step(*at, heading, length);
    bool fits_across = body_fits((Point){to.x, at->y});
    if (fits_across) at->x = to.x;
    bool fits_down = body_fits((Point){at->x, to.y});
    if (fits_down) at->y = to.y;
    return fits_across && fits_down;
}

/* ---- Shots and sparks ----------------------------------------------------------------------- */

static void burst(World *world, Point at, SparkKind kind, int count) {
    for (int i = 0; i < count; i++) {
        int index = world->next_spark++ % MAX_SPARKS;
        Point velocity = world_step((Point){0, 0}, index * 2.4, 1 + (index % 5) * 0.7);
        world->sparks[index] = (Spark){kind, at, velocity, 1};
    }
}

static void shoot(World *world, Point from, double heading, bool hostile) {
    for (Shot *shot = world->shots; shot < world->shots + MAX_SHOTS; shot++) {
        if (shot->flying) continue;
        *shot = (Shot){true, hostile, world_step(from, heading, BODY_RADIUS), heading};
        return;
    }
}

static bool strike_hero(World *world, Point at, double reach) {
    Hero *hero = &world->hero;
    if (hero->hp == 0 || distance(at, hero->at) > reach) return false;
    if (hero->shielded <= 0 && !world_is_over(world)) {
        hero->hp--;
        hero->shielded = 1;
        burst(world, hero->at, SPARK_HERO, hero->hp ? 12 : 60);
    }
    return true;
}

static bool strike_enemy(World *world, const Shot *shot) {
    for (Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        if (!enemy->alive || distance(shot->at, enemy->at) > BODY_RADIUS + 0.1) continue;
        enemy->flash = 0.08;
        stance_field from = {NULL, stance_number(shot->heading + TURN / 2)};
        stance_send(brains, enemy->brain, stance_event_id(brains, "hit"), &from, 1);
        return true;
    }
    return false;
}

static void update_shot(World *world, Shot *shot, double dt) {
    double speed = shot->hostile ? ENEMY_SHOT_SPEED : HERO_SHOT_SPEED;
    shot->at = world_step(shot->at, shot->heading, speed * dt);
    bool struck = shot->hostile ? strike_hero(world, shot->at, BODY_RADIUS) //
                                : strike_enemy(world, shot);
    if (!struck && !is_in_wall(shot->at)) return;
    shot->flying = false;
    burst(world, shot->at, shot->hostile ? SPARK_ENEMY : SPARK_HERO, 5);
}

/* ---- Bodies --------------------------------------------------------------------------------- */

static void update_hero(World *world, Controls controls, double dt) {
    Hero *hero = &world->hero;
    hero->reloading -= dt;
    hero->shielded -= dt;
    if (controls.move.x != 0 || controls.move.y != 0) {
        hero->heading = atan2(controls.move.y, controls.move.x);
        move_body(&hero->at, hero->heading, HERO_SPEED * dt);
    }
    if (controls.fire && hero->reloading <= 0) {
        hero->reloading = 0.3;
        shoot(world, hero->at, hero->heading, false);
    }
    for (int i = world->gem_count - 1; i >= 0; i--) {
        if (distance(world->gems[i], hero->at) > 0.6) continue;
        burst(world, world->gems[i], SPARK_GEM, 16);
        world->gems[i] = world->gems[--world->gem_count];
        world->gems_taken++;
    }
}

static void update_enemy(World *world, Enemy *enemy, double dt) {
    /* A script may hand over any number. */
    if (!isfinite(enemy->heading)) enemy->heading = 0;
    enemy->speed = fmin(fmax(enemy->speed, 0), MAX_ENEMY_SPEED);
    enemy->alarm = fmin(fmax(enemy->alarm, 0), 1);

    enemy->flash -= dt;
    if (!move_body(&enemy->at, enemy->heading, enemy->speed * dt))
        stance_send(brains, enemy->brain, stance_event_id(brains, "bumped"), NULL, 0);
    if (enemy->kind == RAM && enemy->speed > 0) strike_hero(world, enemy->at, 2 * BODY_RADIUS);
}

double world_heading_to_hero(const World *world, const Enemy *enemy) {
    return atan2(world->hero.at.y - enemy->at.y, world->hero.at.x - enemy->at.x);
}

bool world_sees_hero(const World *world, const Enemy *enemy) {
    double heading = world_heading_to_hero(world, enemy);
    double range = distance(enemy->at, world->hero.at);
    return !world_is_over(world) && range < SIGHT_RANGE &&
           fabs(remainder(heading - enemy->heading, TURN)) < SIGHT_SPREAD &&
           world_reach(enemy->at, heading, range) >= range;
}

void world_fire(World *world, const Enemy *enemy) {
    shoot(world, enemy->at, enemy->heading, true);
    world->enemy_shots++;
}

void world_remove(World *world, Enemy *enemy) {
    enemy->alive = false;
    world->enemies_down++;
    burst(world, enemy->at, SPARK_ENEMY, 40);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void add_enemy(World *world, EnemyKind kind, Point at, double heading) {
    if (world->enemy_count == MAX_ENEMIES) return;
    Enemy *enemy = &world->enemies[world->enemy_count++];
    *enemy = (Enemy){.alive = true, .kind = kind, .at = at, .heading = heading};
    enemy->brain = stance_spawn(brains, kind == RAM ? "ram" : "sentry", enemy, NULL, 0);
}

void world_start(World *world) {
    stance_clear(brains);
    *world = (World){.hero.hp = HERO_HP};

    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS;
        Point at = {column + 0.5, row + 0.5};
        char mark = MAP[row][column];
        if (mark == '@') world->hero.at = at;
        if (mark == '*' && world->gem_count < MAX_GEMS) world->gems[world->gem_count++] = at;
        if (mark == '>') add_enemy(world, SENTRY, at, 0);
        if (mark == 'v') add_enemy(world, SENTRY, at, TURN / 4);
        if (mark == '<') add_enemy(world, SENTRY, at, TURN / 2);
        if (mark == 'R') add_enemy(world, RAM, at, TURN / 2);
    }
}

bool world_is_over(const World *world) {
    return world->hero.hp == 0 || world->gem_count == 0;
}

bool world_is_sound(const World *world) {
    for (int i = 0; i < MAX_SPARKS; i++)
        if ((unsigned)world->sparks[i].kind > SPARK_GEM) return false;
    return (unsigned)world->enemy_count <= MAX_ENEMIES && (unsigned)world->gem_count <= MAX_GEMS &&
           (unsigned)world->gems_taken <= MAX_GEMS && world->next_spark >= 0;
}

void world_update(World *world, Controls controls, double dt) {
    if (controls.restart) world_start(world);
    world->time += dt;
    if (world->hero.hp > 0) update_hero(world, controls, dt);
    for (int i = 0; i < world->enemy_count; i++)
        if (world->enemies[i].alive) update_enemy(world, &world->enemies[i], dt);
    for (int i = 0; i < MAX_SHOTS; i++)
        if (world->shots[i].flying) update_shot(world, &world->shots[i], dt);
    for (Spark *spark = world->sparks; spark < world->sparks + MAX_SPARKS; spark++) {
        spark->life = fmax(spark->life - 2.2 * dt, 0);
        spark->at.x += spark->velocity.x * spark->life * dt;
        spark->at.y += spark->velocity.y * spark->life * dt;
    }
}
