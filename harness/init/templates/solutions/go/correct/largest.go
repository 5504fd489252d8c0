package main

import "fmt"

func main() {
	var number, largest, count int
	for ; ; count++ {
		if _, err := fmt.Scan(&number); err != nil {
			break
		}
		if count == 0 || number > largest {
			largest = number
		}
	}
	if count == 0 {
		fmt.Println("none")
	} else {
		fmt.Println(largest)
	}
}
