// Wrong on purpose: it never answers with less than 0.
#include <iostream>

int main() {
    int largest = 0, count = 0;
    for (int number; std::cin >> number; count++) {
        if (number > largest) largest = number;
    }
    if (count == 0) std::cout << "none\n";
    else std::cout << largest << "\n";
}
