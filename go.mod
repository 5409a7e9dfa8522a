module example.com/answertable

go 1.24

require (
	github.com/BurntSushi/toml v1.6.0 // indirect
	github.com/alecthomas/kong v1.17.0 // indirect
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/rogpeppe/go-internal v1.14.1 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)
