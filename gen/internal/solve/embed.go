package solve

import (
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table/naming"
)

// pinEmbeds spells out the files of each //go:embed pattern that would otherwise
// take in the driver's files, or a table's data file, as well.
func (r *Runner) pinEmbeds(overlay gotool.Overlay) error {
	for _, p := range r.graph {
		if !p.IsLocal() || len(p.EmbedFiles) == 0 {
			continue
		}
		ours := addedBeneath(p.Dir, overlay)
		if ours == nil {
			continue
		}
		pinAll := func(content []byte) []byte {
			return editDirectives(content, func(directive []byte) []byte { return pin(directive, ours, p.EmbedFiles) })
		}
		if err := r.editGoFiles(overlay, p, pinAll); err != nil {
			return err
		}
	}
	return nil
}

// addedBeneath lists the driver's files and the data files beneath a directory, as paths
// from there.
func addedBeneath(dir string, overlay gotool.Overlay) []string {
	var names []string
	for file, content := range overlay {
		name, err := filepath.Rel(dir, file)
		isAdded := strings.Contains(name, driver.GeneratedPrefix) || strings.HasSuffix(name, naming.DataSuffix)
		if err == nil && filepath.IsLocal(name) && content != nil && isAdded {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// editDirectives replaces each //go:embed comment. The same words in a string are just text.
func editDirectives(content []byte, edit func(directive []byte) []byte) []byte {
	file := token.NewFileSet().AddFile("", 1, len(content))
	var tokens scanner.Scanner
	tokens.Init(file, content, nil, scanner.ScanComments)
	var edited []byte
	done := 0
	for {
		position, kind, text := tokens.Scan()
		if kind == token.EOF {
			return append(edited, content[done:]...)
		}
		if kind == token.COMMENT && gotool.EmbedPatterns(text) != nil {
			start := file.Offset(position)
			edited = append(edited, content[done:start]...)
			edited = append(edited, edit([]byte(text))...)
			done = start + len(text)
		}
	}
}

// pin replaces each pattern that matches one of our files with those of theirs that
// it matches.
func pin(directive []byte, ours, theirs []string) []byte {
	pinned := []byte("//go:embed")
	needsPinning := false
	for _, pattern := range gotool.EmbedPatterns(string(directive)) {
		isEmbedded := func(name string) bool { return gotool.Embeds(pattern, name) }
		if !slices.ContainsFunc(ours, isEmbedded) {
			pinned = strconv.AppendQuote(append(pinned, ' '), pattern)
			continue
		}
		needsPinning = true
		for _, name := range theirs {
			if isEmbedded(name) {
				pinned = strconv.AppendQuote(append(pinned, ' '), strings.ReplaceAll(name, "[", "[[]"))
			}
		}
	}
	if !needsPinning {
		return directive
	}
	return pinned
}
