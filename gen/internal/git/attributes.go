package git

import (
	"cmp"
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
	text := cmp.Or(values["text"], values["crlf"])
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
