module quadchecker

go 1.19
