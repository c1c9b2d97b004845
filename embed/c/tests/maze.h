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

void test_errors(void);
void test_searches(void);

#endif
