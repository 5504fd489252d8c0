// Wrong on purpose: it never answers with less than 0.
#include <stdio.h>

int main(void) {
    int number, largest = 0, count = 0;
    while (scanf("%d", &number) == 1) {
        if (number > largest) largest = number;
        count++;
    }
    if (count == 0) puts("none");
    else printf("%d\n", largest);
    return 0;
}
