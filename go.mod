module example.com/answertable

go 1.24
