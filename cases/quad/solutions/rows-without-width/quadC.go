package main

import (
	"fmt"
	"os"
	"strconv"
)

func main() {
	width, _ := strconv.Atoi(os.Args[1])
	height, _ := strconv.Atoi(os.Args[2])
	for y := 0; width > 0 && y < height; y++ {
		parts := `B B`
		if y == 0 {
			parts = `ABA`
		} else if y == height-1 {
			parts = `CBC`
		}
		row := parts[:1]
		for x := 2; x < width; x++ {
			row += parts[1:2]
		}
		if width > 1 {
			row += parts[2:]
		}
		fmt.Println(row)
	}
}
