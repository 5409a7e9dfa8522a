package format

import (
	"crypto/sha256"
	"fmt"
	"io/fs"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A stamp tells that a file's answers are fresh. To find out whether its bytes are too, the table would have to
// be packed again, which can take as long as its search. A seal saves that: it is a hash of the Go file, and of
// all but the answers that went into it.

// revision goes up with any change to what [Write] gives, so that sealed files are written anew.
const revision = 3

// sealOf takes the table's Go file without a stamp or a seal. The header there has the checksum of any data file.
func sealOf(t *table.Table, options Options, content []byte) string {
	enums := enumsOf(t)
	// A stub with the guards has all that the options put in a file, whatever its layout.
	h := new(header.Writer)
	h.AddTypes(options.API.Schema)
	describeEnums(h, enums)
	w := newCodeWriter(options, h.Comments(), nil)
	declareAPI(w, options, stubKeys{}, stubAnswers{})
	declareAllGuards(w, t, enums, options, table.Packed)
	outline, _ := goFile(w, options) // Write reports what cannot be rendered

	hash := sha256.New()
	fmt.Fprintln(hash, revision, options.Layout, options.Optimize, options.API.Hex, options.Language, options.Config)
	fmt.Fprintln(hash, gocode.Clashes(options.Declared, options.API.NamedTypes()), len(outline.Content))
	hash.Write(outline.Content)
	hash.Write(content)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// Stamped returns the Go file that [Write] or [Kept] gave, with a stamp and a seal.
func Stamped(goFile File, stamp string, t *table.Table, options Options) File {
	return File{Name: goFile.Name, Content: header.WithStamp(goFile.Content, stamp, sealOf(t, options, goFile.Content))}
}

// Kept takes the Go file that a table was read from. If its seal shows that [Write] would give the same files, it
// returns those, without the stamp. Otherwise it is nil.
func Kept(t *table.Table, options Options, content []byte, fsys fs.FS) *Written {
	seal, plain := header.WithoutStamp(content)
	h, err := readHeader(plain)
	if err != nil || seal != sealOf(t, options, plain) {
		return nil
	}

	kept := &Written{Layout: h.layout, Bytes: -1, Overflows: t.Overflows()}
	kept.Files = []File{{Name: naming.File(t.Name), Content: plain}}
	if h.layout == table.Embedded {
		data, err := ReadFile(fsys, naming.DataFile(t.Name))
		if err != nil {
			return nil
		}
		kept.Files = append(kept.Files, File{Name: naming.DataFile(t.Name), Content: data})
	}
	return kept
}
