// Only starts the checker. Built as ./quadchecker, it would start itself for ever.
package main

import (
	"os"
	"os/exec"
)

func main() {
	checker := exec.Command("./quadchecker")
	checker.Stdin, checker.Stdout = os.Stdin, os.Stdout
	checker.Run()
}
