// Right, in a folder with the program's own name, with a package of its own and a newer Go.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/student/quads/shapes"
)

func main() {
	input, _ := io.ReadAll(os.Stdin)
	rows := strings.Split(strings.TrimSuffix(string(input), "\n"), "\n")
	var matches []string
	for i, pattern := range shapes.Patterns {
		if shapes.Draws(pattern, rows) {
			matches = append(matches, fmt.Sprintf("[quad%c] [%d] [%d]", 'A'+i, len(rows[0]), len(rows)))
		}
	}
	if len(matches) == 0 {
		fmt.Println("Not a quad function")
		return
	}
	fmt.Println(strings.Join(matches, " || "))
}
