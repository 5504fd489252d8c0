#include <stdlib.h>
#include "twice.h"
int *twice(int number) {
  int *result = malloc(sizeof *result);
  if (result) *result = 2 * number;
  return result;
}
