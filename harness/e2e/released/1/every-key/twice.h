int *twice(int number);
