package git

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Ignores reports whether git add would pass over a file, which need not exist.
func (r *Repository) Ignores(path string) bool {
	_, err := r.Run("check-ignore", "--quiet", "--", path)
	return err == nil
}

// Conversions lists the attributes by which git would change a binary file on its way
// into a commit or out of one. Unsetting them stops that. Filters do not count, since
// they are meant to give the file back.
func (r *Repository) Conversions(path string) []string {
	// A failure gives no attributes.
	out, _ := r.Run("check-attr", "-z", "text", "crlf", "eol", "ident", "working-tree-encoding", "--", path)
	values := map[string]string{}
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 3; fields = fields[3:] { // path, name, value
		if fields[2] != "unspecified" {
			values[fields[1]] = fields[2]
		}
	}
	var names []string
	// crlf is the old name of text. With "auto", the NUL in a data file keeps it as it is.
	text := cmp.Or(knownText(values["text"]), knownText(values["crlf"]))
	hasLineEnd := values["eol"] == "lf" || values["eol"] == "crlf"
	if text == "set" || text == "input" || text == "" && hasLineEnd {
		names = append(names, "text")
	}
	for _, name := range []string{"ident", "working-tree-encoding"} {
		if values[name] != "" && values[name] != "unset" {
			names = append(names, name)
		}
	}
	return names
}

// knownText is a value of the attribute text, or "" for one that git takes as none.
func knownText(value string) string {
	if slices.Contains([]string{"set", "unset", "input", "auto"}, value) {
		return value
	}
	return ""
}

// HoldsConverted reports whether git's index has a file's content with CRLF turned into LF.
func (r *Repository) HoldsConverted(path string, content []byte) bool {
	crlf, lf := []byte("\r\n"), []byte("\n")
	lineEnds := bytes.Count(content, crlf)
	relative, err := filepath.Rel(r.Top, path)
	if lineEnds == 0 || err != nil {
		return false
	}
	object := ":0:" + filepath.ToSlash(relative)
	size, _ := r.Run("cat-file", "-s", object) // none, if the file is not in the index
	if string(bytes.TrimSpace(size)) != strconv.Itoa(len(content)-lineEnds) {
		return false
	}
	held, _ := r.Run("cat-file", "blob", object)
	return bytes.Equal(held, bytes.ReplaceAll(content, crlf, lf))
}
