// A random game on a graph, with draws, extra turns and, if asked, cycles; and its true values.
#ifndef MAZE_H
#define MAZE_H

#include <stdio.h>
#include <stdlib.h>

#include "plybound.h"

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            (void)fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);          \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

enum { ROOMS = 40, DOORS = 3, MOST_LUGGAGE = 37 };

typedef struct {
    uint32_t doors[DOORS];
    uint32_t mover;
    plybound_verdict outcome;
    plybound_verdict value;
    // Under best play. Its sign is the value's.
    int32_t margin;
} room;

typedef struct {
    room rooms[ROOMS];
    uint32_t luggage;
    plybound_game game;
} maze;

// Only the maze's `luggage` bytes of the last field belong to the position. They all hold the
// room's number, which the callbacks check.
typedef struct {
    const maze *maze;
    uint32_t room;
    unsigned char luggage[MOST_LUGGAGE];
} walker;

// The seed also chooses the key's width, the position's size, and which callbacks there are.
void build_maze(maze *built, uint32_t seed, bool endless);
walker start_in(const maze *built, uint32_t number);
// The true value, for the mover in room `from`, of going to room `to`.
plybound_verdict value_of_move(const maze *built, uint32_t from, uint32_t to);
int32_t margin_of_move(const maze *built, uint32_t from, uint32_t to);
// Gives the game its `margin`, and if it has `bounds`, its `margin_bounds`.
void add_margins(maze *built);

// A kind of search.
typedef struct {
    plybound_code (*size)(const plybound_game *, size_t, size_t *);
    plybound_code (*init)(void *, size_t, const plybound_game *, const void *,
                          const plybound_options *, plybound_search **);
} kind;

enum { KINDS = 3 };
extern const kind ALL_KINDS[KINDS];
#define SOLVER (&ALL_KINDS[0])
#define ENGINE (&ALL_KINDS[1])
#define PN (&ALL_KINDS[2])
// Whether it is the Monte Carlo search, which a library may lack, and which may end with no proof.
static inline bool samples(const kind *of) { return of != SOLVER && of != ENGINE && of != PN; }

// Starts in room 0. The search is its own buffer, to be freed.
plybound_search *start_search(const kind *of, const maze *built, size_t table_bytes,
                              const plybound_options *options);
plybound_findings finish(plybound_search *search, uint32_t visits);
// Checks whatever is said to be proved of a room.
void check_proofs(const maze *built, uint32_t number, const plybound_findings *found);
// A whole search of room 0, checked in that way.
plybound_findings search_once(const kind *of, const maze *built, plybound_options options);

// Wanders forwards and back, also from the middle of a search.
void takes_moves_back(const kind *of, maze built, uint32_t seed);
void slices_and_resets_change_nothing(const kind *of, const maze *built);

void test_conformance(void);
void test_errors(const kind *tested);
void test_monte_carlo(void);
void test_opponent(void);
void test_pruning(void);
void test_margins(void);
void test_searches(void);
void test_tabletop(void);
void test_weights(void);

#endif
