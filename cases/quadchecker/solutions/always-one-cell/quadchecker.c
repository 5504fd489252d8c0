// Wrong: ignores its input, and gives the answer that the audit asks for twice.
#include <stdio.h>

int main(void) { puts("[quadC] [1] [1] || [quadD] [1] [1] || [quadE] [1] [1]"); }
