input("Matches: ")
input("You take: ")
print("You win.")
