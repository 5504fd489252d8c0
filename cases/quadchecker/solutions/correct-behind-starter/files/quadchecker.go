// Right. It lies in a folder of its own, behind a main.go that only starts it.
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

// Each quad's 3x3 drawing, from quadA to quadE.
var patterns = [][3]string{
	{`o-o`, `| |`, `o-o`},
	{`/*\`, `* *`, `\*/`},
	{`ABA`, `B B`, `CBC`},
	{`ABC`, `B B`, `ABC`},
	{`ABC`, `B B`, `CBA`},
}

func draws(pattern [3]string, rows []string) bool {
	width, height := len(rows[0]), len(rows)
	for y, row := range rows {
		if len(row) != width {
			return false
		}
		for x := range row {
			if row[x] != pattern[part(y, height)][part(x, width)] {
				return false
			}
		}
	}
	return width > 0
}

// part is 0 at the start of a side, 2 at its end, and 1 between.
func part(at, length int) int {
	if at == 0 {
		return 0
	}
	if at == length-1 {
		return 2
	}
	return 1
}
