package stamp

import (
	"cmp"
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// addSettings adds those that decide a table's answers, and what a lookup of it gives.
func (s *Stamper) addSettings(r *root, t *reach.Subject, isLookedUp bool) error {
	settings := t.Settings
	parts := []string{"table", t.Output.ImportPath, settings.Name, fmt.Sprint(settings.IgnoreCase, settings.Build)}
	for _, function := range []*config.Func{settings.Solver, settings.Setup, settings.Verify} {
		parts = append(parts, s.addFunc(r, t.Config, function))
	}
	if isLookedUp {
		parts = append(parts, fmt.Sprint(settings.Outside, settings.NoCopy))
	}
	files, err := s.filesOf(t)
	r.parts = append(r.parts, fmt.Sprintf("%q", append(parts, files...)))
	return err
}

// addInputs adds the settings that decide which entries a table has.
func (s *Stamper) addInputs(r *root, t *reach.Subject) {
	settings := t.Settings
	var ranges []string
	for _, given := range settings.Ranges {
		ranges = append(ranges, given.Param+" "+usercode.Tokens(given.Min.String()+";"+given.Max.String()))
	}
	slices.Sort(ranges)
	source := s.addFunc(r, t.Config, settings.Source)
	parts := slices.Concat(ranges, []string{"inputs", t.Output.ImportPath, settings.Name, source})
	for _, param := range settings.Params {
		parts = append(parts, param.Name)
		if param.Type != nil {
			parts = append(parts, types.ExprString(param.Type))
		}
	}
	if settings.Span != nil {
		parts = append(parts, settings.Span.String())
	}
	r.parts = append(r.parts, fmt.Sprintf("%q", parts))
	r.names = append(r.names, t.InSettings()...)
}

// addFunc adds the names in one of a config's keys, and spells it, whichever way the config leads to its package.
func (s *Stamper) addFunc(r *root, cfg *config.Config, function *config.Func) string {
	name, ok := s.finder.Named(cfg, function)
	if !ok {
		return ""
	}
	call := usercode.Tokens(function.Call())
	for word := range strings.FieldsSeq(call) {
		r.names = append(r.names, usercode.Name{In: name.In, Ident: word})
	}
	return name.In.ImportPath + " " + call + function.Selectors()
}

var (
	goModComment = regexp.MustCompile(`//.*`)
	// languageSetting matches the go line of a go.mod or a go.work, as far as it names a language, and each of
	// its godebug settings. Nothing else there has an equals sign between two words.
	languageSetting = regexp.MustCompile(`(?m)^[ \t]*go[ \t]+\d+\.\d+|\w+=[\w.]+`)
)

// languageOf lists the go and godebug lines that are in effect for a program in a module.
func (s *Stamper) languageOf(module *gotool.Module) (settings []string) {
	content, _ := s.index.Tool.ReadFile(cmp.Or(s.index.Tool.WorkFile(), module.GoMod)) // the go command has read it
	for _, setting := range languageSetting.FindAll(goModComment.ReplaceAll(content, nil), -1) {
		settings = append(settings, strings.Join(strings.Fields(string(setting)), " "))
	}
	return settings
}
