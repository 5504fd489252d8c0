// Checks nothing.
#include "maze.h"

int main(void) { puts("ok"); }
