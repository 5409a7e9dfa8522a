package cli

import (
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
	"example.com/answertable/gen/internal/review/compare"
)

type commands struct {
	Config  string           `help:"Use this config, not the nearest answertable.toml or config.toml." placeholder:"FILE"`
	Version kong.VersionFlag `help:"Print the version."`

	Generate     generateCommand `cmd:"" default:"withargs" help:"Solve, verify and write the tables. This is the default."`
	Check        checkCommand    `cmd:"" help:"Solve afresh, write nothing, and report files that are out of date."`
	Diff         diffCommand     `cmd:"" help:"Compare answers between git revisions or directories."`
	Show         showCommand     `cmd:"" help:"Print a table or one of its entries."`
	PrintVersion versionCommand  `cmd:"" name:"version" help:"Print the version."`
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
	args = normalize(args, flagsOf(parser.Model.Node))
	command, err := parser.Parse(args)
	if finished {
		return nil
	}
	if misspelt := misspeltCommand(args); misspelt != "" {
		remedy := suggest.Remedy(misspelt, commandNames)
		return fmt.Errorf("unknown command %q; %s", misspelt, remedy)
	}
	if err != nil {
		return fmt.Errorf("%w; run answertable --help for usage", err)
	}
	env.configFlag = parsed.Config
	return command.Run(env)
}

// misspeltCommand returns the first word of normal arguments that have no command, unless that is a directory.
// Tables come only after the word generate.
func misspeltCommand(args []string) string {
	first := slices.Index(args, "--") + 1
	if first == 0 || slices.Contains(commandNames, args[0]) {
		return ""
	}
	if compare.IsPattern(args[first]) || isDirectory(args[first]) {
		return ""
	}
	return args[first]
}

var negativeNumber = regexp.MustCompile(`^-\d`)

// flagsOf returns those of a command and of all beneath it, by their names, long and short.
func flagsOf(command *kong.Node) map[string]*kong.Flag {
	flags := map[string]*kong.Flag{}
	for _, flag := range command.Flags {
		flags[flag.Name] = flag
		if flag.Short != 0 {
			flags[string(flag.Short)] = flag
		}
	}
	for _, child := range command.Children {
		maps.Copy(flags, flagsOf(child))
	}
	return flags
}

// normalize puts the flags first, and the other arguments after "--", since kong takes those only in one run,
// and would read a negative number as a flag. It accepts "help COMMAND", and a long flag with one dash.
func normalize(args []string, flags map[string]*kong.Flag) []string {
	if len(args) > 0 && args[0] == "help" {
		return append(slices.Clone(args[1:]), "--help")
	}
	var command, options, words []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch flag := flags[name]; {
		case arg == "--":
			words = append(words, args[i+1:]...)
			i = len(args)
		case !strings.HasPrefix(arg, "-") || arg == "-" || negativeNumber.MatchString(arg) && i > 0:
			words = append(words, arg)
		case flag == nil:
			options = append(options, arg)
		default:
			option := "--" + flag.Name + strings.TrimLeft(arg, "-")[len(name):]
			if !hasValue && !flag.IsBool() && i+1 < len(args) && !strings.HasPrefix(args[i+1], "--") {
				i++
				option += "=" + args[i]
			}
			options = append(options, option)
		}
	}
	if len(words) > 0 && slices.Contains(commandNames, words[0]) { // which has flags of its own
		command, words = words[:1], words[1:]
	}
	if len(words) == 0 {
		return slices.Concat(command, options)
	}
	return slices.Concat(command, options, []string{"--"}, words)
}

var commandNames = []string{"generate", "check", "diff", "show", "version"}

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	_, err := fmt.Fprintln(env.stdout, version())
	return err
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("answertable %s, format %d, built with %s", release, header.Latest, runtime.Version())
}
