// Wrong: at width or height 1, the bottom-right corner wins over the one that should be drawn.
package main

import (
	"fmt"
	"os"
	"strconv"
)

func main() {
	width, _ := strconv.Atoi(os.Args[1])
	height, _ := strconv.Atoi(os.Args[2])
	for y := 1; width > 0 && y <= height; y++ {
		row := ""
		for x := 1; x <= width; x++ {
			switch {
			case x == 1 && y == 1, x == width && y == height:
				row += `A`
			case x == width && y == 1, x == 1 && y == height:
				row += `C`
			case x == 1, y == 1, x == width, y == height:
				row += `B`
			default:
				row += " "
			}
		}
		fmt.Println(row)
	}
}
