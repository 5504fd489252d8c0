// Wrong: ignores its arguments, and prints nothing.
package main

func main() {}
