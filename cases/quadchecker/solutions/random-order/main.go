// Wrong: Go walks a map in random order, so the matches are sorted in only three runs of four.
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
	for name, pattern := range patterns {
		if draws(pattern, rows) {
			matches = append(matches, fmt.Sprintf("[%s] [%d] [%d]", name, len(rows[0]), len(rows)))
		}
	}
	if len(matches) == 0 {
		fmt.Println("Not a quad function")
		return
	}
	fmt.Println(strings.Join(matches, " || "))
}

// Each quad's 3x3 drawing, from quadA to quadE.
var patterns = map[string][3]string{
	"quadA": {`o-o`, `| |`, `o-o`},
	"quadB": {`/*\`, `* *`, `\*/`},
	"quadC": {`ABA`, `B B`, `CBC`},
	"quadD": {`ABC`, `B B`, `ABC`},
	"quadE": {`ABC`, `B B`, `CBA`},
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
