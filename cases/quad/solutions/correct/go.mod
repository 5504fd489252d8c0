module quad

go 1.19
