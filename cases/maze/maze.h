/*
 * Write these six functions in maze.c. This header always replaces yours when you are graded.
 *
 * A maze has odd sizes from 3x3 to 139x139. It has walls all round, but for one opening at the top
 * and one at the bottom, and all its paths are connected.
 */
#ifndef MAZE_H
#define MAZE_H

#include <stdbool.h>
#include <stdio.h>

#define WALL 'X'
#define PATH ' '

/*
 * cells[row][col] is WALL or PATH. Lay out the mazes that you make as you like. Of a maze that you
 * are given, assume only that each row has num_cols cells: no newline or NUL need follow them.
 */
typedef struct {
  int num_rows;
  int num_cols;
  char** cells;
} Maze;

/* A maze on the heap, with its sizes set. If an allocation fails: NULL, and nothing is leaked. */
Maze* malloc_maze(int num_rows, int num_cols);

/* Frees all of a maze that one of these functions returned. Does nothing for NULL. */
void free_maze(Maze* maze);

/* Reads a file in which every row ends in a newline. Leaves fp open. */
Maze* read_maze(FILE* fp);

/* Replaces the file with the rows, a newline after each, and closes it. False if that fails. */
bool write_maze(const char* filename, const Maze* maze);

/*
 * The last two return a new maze, or NULL if an allocation fails, and leave orig as it is. They
 * never call fopen or fclose, and call free only to clean up after a failed allocation.
 */

/* Mirrors the maze about its last row, so that h rows become 2h - 1. */
Maze* make_taller(const Maze* orig);

/*
 * Mirrors the maze about its last column, so that w columns become 2w - 1. Then joins the halves:
 * opens cells of the middle row, from the centre outwards and on both sides alike, and stops at the
 * first opened cell that has a PATH above it, below it or next outwards.
 */
Maze* make_wider(const Maze* orig);

#endif
