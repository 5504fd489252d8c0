package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

var lines = bufio.NewScanner(os.Stdin)

// The prompts go to standard error, which a terminal shows too.
func ask(prompt string, most int) int {
	for {
		fmt.Fprintf(os.Stderr, "%s (1-%d)? ", prompt, most)
		if !lines.Scan() {
			os.Exit(1)
		}
		number, err := strconv.Atoi(lines.Text())
		if err == nil && number >= 1 && number <= most {
			return number
		}
	}
}

func main() {
	left := ask("How many matches", 40)
	for {
		most := 3
		if left < most {
			most = left
		}
		left -= ask("How many do you take", most)
		if left == 0 {
			fmt.Println("You win.")
			return
		}
		mine := left % 4
		if mine == 0 {
			mine = 3
		}
		left -= mine
		fmt.Printf("I take %d, which leaves %d.\n", mine, left)
		if left == 0 {
			fmt.Println("I win.")
			return
		}
	}
}
