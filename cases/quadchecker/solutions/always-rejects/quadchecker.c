// Wrong: ignores its input, and rejects everything.
#include <stdio.h>

int main(void) { puts("Not a quad function"); }
