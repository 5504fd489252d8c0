package shapes

// Each quad's 3x3 drawing, from quadA to quadE.
var Patterns = [][3]string{
	{`o-o`, `| |`, `o-o`},
	{`/*\`, `* *`, `\*/`},
	{`ABA`, `B B`, `CBC`},
	{`ABC`, `B B`, `ABC`},
	{`ABC`, `B B`, `CBA`},
}

func Draws(pattern [3]string, rows []string) bool {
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
