module example.com/answertable

go 1.24

require (
	github.com/BurntSushi/toml v1.6.0
	github.com/alecthomas/kong v1.17.0
	github.com/dave/jennifer v1.7.1
)

tool example.com/answertable/gen/cmd/answertable
