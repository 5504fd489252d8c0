#include <stdio.h>

int main(void) {
    int number, largest = 0, count = 0;
    while (scanf("%d", &number) == 1) {
        if (count == 0 || number > largest) largest = number;
        count++;
    }
    if (count == 0) puts("none");
    else printf("%d\n", largest);
    return 0;
}
