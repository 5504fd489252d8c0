// Right, but only under the name quadchecker, reading from a pipe, with ./quadA to ./quadE at hand.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	stdin, _ := os.Stdin.Stat()
	if filepath.Base(os.Args[0]) != "quadchecker" || stdin.Mode()&os.ModeNamedPipe == 0 {
		fmt.Println("Usage: ./quadA 3 3 | ./quadchecker")
		return
	}
	input, _ := io.ReadAll(os.Stdin)
	width := fmt.Sprint(bytes.IndexByte(input, '\n'))
	height := fmt.Sprint(bytes.Count(input, []byte("\n")))
	var matches []string
	for _, quad := range []string{"quadA", "quadB", "quadC", "quadD", "quadE"} {
		drawing, _ := exec.Command("./"+quad, width, height).Output()
		if len(input) > 0 && bytes.Equal(drawing, input) {
			matches = append(matches, "["+quad+"] ["+width+"] ["+height+"]")
		}
	}
	if matches == nil {
		matches = []string{"Not a quad function"}
	}
	fmt.Println(strings.Join(matches, " || "))
}
