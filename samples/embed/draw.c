#include "draw.h"

#include <math.h>

static const SDL_Color NIGHT = {11, 13, 24, 255}, SHADOW = {0, 0, 8, 90};
static const SDL_Color FLOOR[] = {{23, 28, 46, 255}, {26, 32, 52, 255}};
static const SDL_Color WALL = {58, 68, 104, 255}, WALL_EDGE = {88, 102, 148, 255};
static const SDL_Color WALL_FACE = {37, 43, 72, 255};
static const SDL_Color WHITE = {236, 240, 250, 255}, GREY = {134, 146, 182, 255};
static const SDL_Color TEAL = {72, 222, 208, 255}, GOLD = {255, 208, 92, 255};
static const SDL_Color BLUE = {132, 168, 255, 255}, RED = {255, 84, 96, 255};

static Point offset(Point at, double x, double y) {
    return (Point){at.x + x, at.y + y};
}

static SDL_Color mood_of(const Enemy *enemy) {
    return enemy->alarm < 0.5 ? paint_mix(BLUE, GOLD, enemy->alarm * 2)
                              : paint_mix(GOLD, RED, enemy->alarm * 2 - 1);
}

static void draw_floor(SDL_Renderer *renderer, int column, int row) {
    Point corner = {column, row};
    paint_box(renderer, corner, 1, 1, FLOOR[(column + row) % 2]);
    if (world_is_wall(column, row - 1)) paint_box(renderer, corner, 1, 0.2, SHADOW);
}

static void draw_wall(SDL_Renderer *renderer, int column, int row) {
    if (!world_is_wall(column, row)) return;
    Point corner = {column, row};
    paint_box(renderer, corner, 1, 1, WALL);
    if (!world_is_wall(column, row - 1)) paint_box(renderer, corner, 1, 0.075, WALL_EDGE);
    if (world_is_wall(column, row + 1)) return;
    paint_box(renderer, offset(corner, 0, 0.65), 1, 0.35, WALL_FACE);
    paint_box(renderer, offset(corner, 0, 0.65), 1, 0.05, WALL_EDGE);
    paint_box(renderer, offset(corner, 0.475, 0.7), 0.05, 0.3, SHADOW);
}

static void draw_tiles(SDL_Renderer *renderer, void (*draw)(SDL_Renderer *, int, int)) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) draw(renderer, column, row);
}

static void draw_sight(SDL_Renderer *renderer, const Enemy *enemy) {
    Point rim[MAX_RIM];
    for (int i = 0; i < MAX_RIM; i++) {
        double heading = enemy->heading + SIGHT_SPREAD * (2.0 * i / (MAX_RIM - 1) - 1);
        rim[i] = world_step(enemy->at, heading, world_reach(enemy->at, heading, SIGHT_RANGE));
    }
    paint_fan(renderer, enemy->at, rim, MAX_RIM, paint_fade(mood_of(enemy), 0.32),
              SIGHT_RANGE * 1.1);
}

static void draw_enemy(SDL_Renderer *renderer, const Enemy *enemy) {
    SDL_Color colour = enemy->flash > 0 ? WHITE : mood_of(enemy);
    Point at = enemy->at;
    paint_disc(renderer, offset(at, 0, 0.12), BODY_RADIUS + 0.04, SHADOW);
    if (enemy->kind == RAM) {
        for (int side = -1; side <= 1; side += 2)
            paint_polygon(renderer, world_step(at, enemy->heading + side * 0.7, 0.4), 0.22, 3,
                          enemy->heading, WHITE);
        paint_polygon(renderer, at, 0.48, 5, enemy->heading + TURN / 2, colour);
        paint_polygon(renderer, at, 0.32, 5, enemy->heading + TURN / 2, WALL_FACE);
    } else {
        paint_polygon(renderer, at, 0.42, 6, enemy->heading, colour);
        paint_polygon(renderer, at, 0.3, 6, enemy->heading, WALL_FACE);
    }
    paint_disc(renderer, world_step(at, enemy->heading, 0.1), 0.12, colour);

    paint_text(renderer, offset(at, 0, -0.8), 2, WHITE, stance_states(brains, enemy->brain));
    int pips = SDL_min(enemy->hp, 10);
    for (int i = 0; i < pips; i++)
        paint_box(renderer, offset(at, 0.2 * i - 0.1 * pips, 0.6), 0.15, 0.075, colour);
}

static void draw_hero(SDL_Renderer *renderer, const Hero *hero) {
    bool blink = hero->shielded > 0 && fmod(hero->shielded, 0.2) > 0.1;
    paint_glow(renderer, hero->at, 2, paint_fade(TEAL, 0.2));
    paint_disc(renderer, offset(hero->at, 0, 0.12), BODY_RADIUS, SHADOW);
    paint_polygon(renderer, world_step(hero->at, hero->heading, 0.33), 0.22, 3, hero->heading,
                  WHITE);
    paint_disc(renderer, hero->at, BODY_RADIUS, blink ? WHITE : TEAL);
    paint_disc(renderer, world_step(hero->at, hero->heading, 0.1), 0.15, NIGHT);
}

static void draw_gem(SDL_Renderer *renderer, Point at, SDL_Color colour) {
    const Point rim[] = {offset(at, -0.25, -0.05), offset(at, -0.13, -0.2), offset(at, 0.13, -0.2),
                         offset(at, 0.25, -0.05)};
    paint_fan(renderer, offset(at, 0, 0.25), rim, 4, colour, 0);
    paint_fan(renderer, rim[0], rim + 1, 3, paint_mix(colour, WHITE, 0.4), 0);
}

static void draw_shots_and_sparks(SDL_Renderer *renderer, const World *world) {
    for (const Shot *shot = world->shots; shot < world->shots + MAX_SHOTS; shot++) {
        if (!shot->flying) continue;
        SDL_Color colour = shot->hostile ? RED : TEAL;
        paint_glow(renderer, shot->at, 0.5, paint_fade(colour, 0.7));
        paint_disc(renderer, shot->at, 0.1, paint_mix(colour, WHITE, 0.7));
    }
    const SDL_Color colours[] = {[SPARK_HERO] = TEAL, [SPARK_ENEMY] = RED, [SPARK_GEM] = GOLD};
    for (const Spark *spark = world->sparks; spark < world->sparks + MAX_SPARKS; spark++)
        if (spark->life > 0)
            paint_box(renderer, spark->at, 0.1, 0.1, paint_fade(colours[spark->kind], spark->life));
}

static void draw_bar(SDL_Renderer *renderer, const World *world) {
    const double y = ROWS + 0.5;
    for (int i = 0; i < HERO_HP; i++)
        paint_disc(renderer, (Point){0.6 + 0.55 * i, y}, 0.2, i < world->hero.hp ? TEAL : WALL);
    for (int i = 0; i < world->gems_taken + world->gem_count; i++)
        draw_gem(renderer, (Point){COLUMNS - 0.6 - 0.6 * i, y},
                 i < world->gems_taken ? GOLD : WALL_FACE);
    paint_text(renderer, (Point){COLUMNS / 2.0 - 0.7, y}, 2, GREY,
               "arrows: move   space: fire   r: restart   f5: save   f9: load");
}

static void draw_ending(SDL_Renderer *renderer, bool won) {
    paint_box(renderer, (Point){0, 5}, COLUMNS, 3, paint_fade(NIGHT, 0.85));
    paint_text(renderer, (Point){COLUMNS / 2.0, 6.2}, 8, won ? GOLD : RED,
               won ? "the vault is empty" : "caught");
    paint_text(renderer, (Point){COLUMNS / 2.0, 7.3}, 3, WHITE, "press r");
}

void draw_world(SDL_Renderer *renderer, const World *world) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, NIGHT.r, NIGHT.g, NIGHT.b, NIGHT.a);
    SDL_RenderClear(renderer);

    draw_tiles(renderer, draw_floor);
    for (int i = 0; i < world->enemy_count; i++)
        if (world->enemies[i].alive) draw_sight(renderer, &world->enemies[i]);
    for (int i = 0; i < world->gem_count; i++) {
        Point at = world->gems[i];
        paint_glow(renderer, at, 1, paint_fade(GOLD, 0.3));
        draw_gem(renderer, offset(at, 0, 0.06 * sin(3 * world->time + at.x)), GOLD);
    }
    draw_tiles(renderer, draw_wall);

    for (int i = 0; i < world->enemy_count; i++)
        if (world->enemies[i].alive) draw_enemy(renderer, &world->enemies[i]);
    if (world->hero.hp > 0) draw_hero(renderer, &world->hero);
    draw_shots_and_sparks(renderer, world);

    draw_bar(renderer, world);
    if (world_is_over(world)) draw_ending(renderer, world->gem_count == 0);
    if (stance_problem(brains))
        paint_text(renderer, (Point){COLUMNS / 2.0, 0.3}, 3, RED, "error: run stance attach");
}
