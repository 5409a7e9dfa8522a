package gotool

import (
	"context"
	"fmt"
)

// ModulePath returns that of the tool's own module.
func (t *Tool) ModulePath(ctx context.Context) (string, error) {
	modules, err := t.listModules(ctx)
	for _, m := range modules {
		if resolve(m.Dir) == t.Root {
			return m.Path, nil
		}
	}
	return "", err
}

// Replacements returns the directories that the go command builds in place of any of some modules. From then on,
// overlays reach into those too.
func (t *Tool) Replacements(ctx context.Context, paths []string) (dirs []string, err error) {
	modules, err := t.listModules(ctx, paths...)
	for _, m := range modules {
		if m.Replace != nil && m.Dir != "" && m.Release() == "" {
			t.spellings = append(t.spellings, spelling{real: resolve(m.Dir), given: m.Dir})
			dirs = append(dirs, resolve(m.Dir))
		}
	}
	return dirs, err
}

// listModules describes the modules with some paths, or else the main ones.
func (t *Tool) listModules(ctx context.Context, paths ...string) ([]*Module, error) {
	out, err := t.run(ctx, append([]string{"list", "-m", "-e", "-json", "--"}, paths...)...)
	if err != nil {
		return nil, fmt.Errorf("go list failed:\n%w", err)
	}
	return decodeList[Module](out)
}
