package cli

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/format/header"
)

type commands struct {
	Config  string           `help:"Config file. By default, the nearest answertable.toml or config.toml." placeholder:"FILE"`
	Version kong.VersionFlag `help:"Print the version."`

	Generate generateCommand `cmd:"" default:"withargs" help:"Solve, verify and write the tables. This is the default."`
	Check    checkCommand    `cmd:"" help:"Solve afresh, write nothing, and report files that are out of date."`
	Diff     diffCommand     `cmd:"" help:"Compare answers between git revisions or directories."`
	Show     showCommand     `cmd:"" help:"Print a table or one of its entries."`
}

const description = `Turn pure Go functions and maps into constant lookup tables.

Name a function and its inputs in answertable.toml:

	[tables.square]
	solver   = "slowSquare"
	inputs.n = "0..99"

Examples:

	answertable                  write square_gen.go, which declares square(n)
	answertable check            fail if that file is out of date
	answertable check ./...      the same, for every config beneath here
	answertable diff             list the answers changed since HEAD
	answertable show square 7    print one answer

The exit code is 0 for success or no difference, 1 for a difference, and 2 for any failure.`

func (env *environment) run(args []string) error {
	var parsed commands
	finished := false // by --help or --version
	parser, err := kong.New(&parsed,
		kong.Name("answertable"), kong.Description(description), kong.Vars{"version": version()},
		kong.Writers(env.stdout, env.stderr), kong.Exit(func(int) { finished = true }))
	if err != nil {
		return err
	}
	command, err := parser.Parse(normalize(args, flagsOf(parser.Model.Node)))
	if finished {
		return nil
	}
	var usage *kong.ParseError
	if errors.As(err, &usage) {
		command = usage.Context
	}
	if misspelt := impliedArgument(command, args); misspelt != "" {
		remedy := suggest.Remedy(misspelt, []string{"generate", "check", "diff", "show"})
		return fmt.Errorf("unknown command %q; %s", misspelt, remedy)
	}
	if err != nil {
		return fmt.Errorf("%w; run answertable --help for usage", err)
	}
	env.configFlag = parsed.Config
	return command.Run(env)
}

// impliedArgument returns the word that kong took for a table of the default
// command. Tables come only after the word generate, so it is a misspelt command.
func impliedArgument(command *kong.Context, args []string) string {
	if command == nil || slices.Contains(args, "generate") {
		return ""
	}
	for _, step := range command.Path {
		if step.Positional != nil && step.Parent.Name == "generate" {
			if word := command.Value(step).Index(0).String(); !isPattern(word) && !isDirectory(word) {
				return word
			}
		}
	}
	return ""
}

var negativeNumber = regexp.MustCompile(`^-\d`)

// notAFlag hides a minus from kong. No real argument can hold it.
const notAFlag = "\x00"

// flagsOf returns those of a command and of all beneath it, by their long names.
func flagsOf(command *kong.Node) map[string]*kong.Flag {
	flags := map[string]*kong.Flag{}
	for _, flag := range command.Flags {
		flags[flag.Name] = flag
	}
	for _, child := range command.Children {
		maps.Copy(flags, flagsOf(child))
	}
	return flags
}

// normalize accepts "help COMMAND" and a long flag with one dash, and keeps kong from reading a
// negative number as a flag.
func normalize(args []string, flags map[string]*kong.Flag) []string {
	if len(args) > 0 && args[0] == "help" {
		return append(slices.Clone(args[1:]), "--help")
	}
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch flag := flags[name]; {
		case negativeNumber.MatchString(args[i]) && i > 0:
			args[i] = notAFlag + args[i]
		case flag != nil && strings.HasPrefix(args[i], "-"):
			if !strings.HasPrefix(args[i], "--") {
				args[i] = "-" + args[i]
			}
			if !hasValue && !flag.IsBool() {
				i++ // past its value
			}
		}
	}
	return args
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("answertable %s, format %d, built with %s", release, header.Latest, runtime.Version())
}
