/* The vault: walls, bodies, shots and gems, measured in tiles. It moves and collides them, and
 * leaves what an enemy wants to its brain. */
#ifndef VAULT_WORLD_H
#define VAULT_WORLD_H

#include <stance.h>
#include <stdbool.h>

enum { COLUMNS = 24, ROWS = 13, MAX_ENEMIES = 16, MAX_SHOTS = 64, MAX_GEMS = 16, MAX_SPARKS = 256 };
enum { HERO_HP = 5 };

#define TURN 6.283185307179586
#define BODY_RADIUS 0.36
#define SIGHT_RANGE 6.0
#define SIGHT_SPREAD 0.55 /* radians to each side */

typedef struct Point {
    double x, y;
} Point;

typedef struct Hero {
    Point at;
    double heading;
    int hp;
    double reloading, shielded; /* seconds left */
} Hero;

typedef enum EnemyKind { SENTRY, RAM } EnemyKind;

typedef struct Enemy {
    bool alive;
    EnemyKind kind;
    Point at;
    double flash;                 /* seconds left */
    double heading, speed, alarm; /* scripts set these, and `hp`, through `body` */
    int hp;
    stance_entity brain;
} Enemy;

typedef struct Shot {
    bool flying, hostile;
    Point at;
    double heading;
} Shot;

typedef enum SparkKind { SPARK_HERO, SPARK_ENEMY, SPARK_GEM } SparkKind;

typedef struct Spark {
    SparkKind kind;
    Point at, velocity;
    double life; /* from 1 to 0 */
} Spark;

typedef struct Controls {
    Point move;
    bool fire, restart;
} Controls;

typedef struct World {
    double time;
    Hero hero;
    Enemy enemies[MAX_ENEMIES];
    Shot shots[MAX_SHOTS];
    Point gems[MAX_GEMS];
    Spark sparks[MAX_SPARKS];
    int enemy_count, gem_count, gems_taken, next_spark;
    int enemy_shots, enemies_down;
} World;

void world_start(World *world);
void world_update(World *world, Controls controls, double dt);
bool world_is_over(const World *world);
/* Whether one that comes from a file is safe to play. */
bool world_is_sound(const World *world);

bool world_is_wall(int column, int row);
Point world_step(Point from, double heading, double length);
/* How far a ray goes before a wall, up to `range`. */
double world_reach(Point from, double heading, double range);

double world_heading_to_hero(const World *world, const Enemy *enemy);
bool world_sees_hero(const World *world, const Enemy *enemy);
void world_fire(World *world, const Enemy *enemy);
void world_remove(World *world, Enemy *enemy);

extern stance_host *brains;
bool brains_open(World *world, const char *folder);

#endif
