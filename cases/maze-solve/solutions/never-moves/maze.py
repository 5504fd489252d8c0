# Wrong: ignores its input, and always takes no step.
open("directions.txt", "w").close()
print(0)
