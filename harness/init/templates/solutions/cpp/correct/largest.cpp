#include <iostream>

int main() {
    int largest = 0, count = 0;
    for (int number; std::cin >> number; count++) {
        if (count == 0 || number > largest) largest = number;
    }
    if (count == 0) std::cout << "none\n";
    else std::cout << largest << "\n";
}
