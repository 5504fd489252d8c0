// Wrong on purpose: it never answers with less than 0.
package main

import "fmt"

func main() {
	var number, largest, count int
	for ; ; count++ {
		if _, err := fmt.Scan(&number); err != nil {
			break
		}
		if number > largest {
			largest = number
		}
	}
	if count == 0 {
		fmt.Println("none")
	} else {
		fmt.Println(largest)
	}
}
