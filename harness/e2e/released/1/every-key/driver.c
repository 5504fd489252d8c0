#include <stdio.h>
#include <stdlib.h>
#include "twice.h"
int main(void) {
  int *result = twice(2);
  if (result) printf("%d\n", *result);
  else puts("none");
  free(result);
}
