// Right, with no go.mod, a helper file, and two other programs in the same folder.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	input, _ := io.ReadAll(os.Stdin)
	rows := strings.Split(strings.TrimSuffix(string(input), "\n"), "\n")
	var matches []string
	for i, pattern := range patterns {
		if draws(pattern, rows) {
			matches = append(matches, fmt.Sprintf("[quad%c] [%d] [%d]", 'A'+i, len(rows[0]), len(rows)))
		}
	}
	if len(matches) == 0 {
		fmt.Println("Not a quad function")
		return
	}
	fmt.Println(strings.Join(matches, " || "))
}
