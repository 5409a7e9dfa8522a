package format

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table/naming"
)

// embedded is the store that puts all blobs in a data file, which the source embeds.
// That file repeats the source's header, so it can be read alone:
//
//	// checksum: sha256:9f86d081...
//	// blob: data0 2097152
type embedded []blob

// dataMark opens a data file. Its NUL keeps git from taking the file for text.
const dataMark = "\x00\n"

func isData(content []byte) bool { return bytes.HasPrefix(content, []byte(dataMark)) }

// EmbedsData reports whether a source's header says that it has a data file.
func EmbedsData(source []byte) bool {
	header, _, _ := bytes.Cut(source, []byte("\npackage "))
	return bytes.Contains(header, []byte("\n// layout: embedded"))
}

func (s embedded) describe(h *headerWriter) {
	h.needsFormat(2)
	hash := sha256.New()
	for _, b := range s {
		hash.Write(b.data)
	}
	h.add("checksum", fmt.Sprintf("sha256:%x", hash.Sum(nil)))
	for _, b := range s {
		h.add("blob", b.role+" "+strconv.Itoa(len(b.data)))
	}
}

// dataPreamble is what comes before the blobs in a data file.
func dataPreamble(header []string) string { return dataMark + strings.Join(header, "\n") + "\n\n" }

func (s embedded) indexOf(role string) int {
	return slices.IndexFunc(s, func(b blob) bool { return b.role == role })
}

// offset is the constant for where a blob starts in the data file.
func (s embedded) offset(w codeWriter, role string) code {
	return w.DeclareOnce(role, func(name code) code {
		i := s.indexOf(role)
		offset := len(dataPreamble(w.header)) + totalBytes(s[:i])
		doc := gocode.Prose("From " + naming.Helper(w.Name, role) + " on, the data file holds " + s[i].meaning + ".")
		return gocode.Documented(doc, jen.Const().Add(name).Op("=").Lit(offset))
	})
}

// An embedVariable holds the whole data file.
type embedVariable struct {
	role string
	typ  code
}

// variableFor returns the variable through which a blob is read. Pointers need a
// slice and text needs a string, so a table that has both embeds its file twice.
func (s embedded) variableFor(role string) embedVariable {
	hasPointers := slices.ContainsFunc(s, func(b blob) bool { return b.pointedAt })
	if hasPointers && !s[s.indexOf(role)].isText {
		return embedVariable{role: "bytes", typ: jen.Index().Byte()}
	}
	return embedVariable{role: "file", typ: jen.String()}
}

// checkData tests the data file's length, which any change of line ends would alter, and
// the start of the checksum in its header. It costs no time, since the compiler then drops
// its own tests of the length.
const checkData = `
if len($file) != $length || $found != $checksum {
	panic(_damaged)
}`

const damagedMessage = `
// _damaged is for a data file with another length or checksum.
const _damaged = $problem +
	"git may have converted its line ends, it may be an LFS pointer, " +
	"or it may be from another run; run go generate"`

// checkedDigits of the checksum make one load, and tell all but one run in four billion apart.
const checkedDigits = 8

func (s embedded) check(w codeWriter) code {
	if len(s) == 0 { // as for answers of struct{}, so nothing is read
		return nil
	}
	const line = "\n// checksum: sha256:"
	preamble := dataPreamble(w.header)
	start := strings.Index(preamble, line) + len(line)
	end := start + checkedDigits
	w.DeclareOnce("damaged", func(code) code {
		problem := w.Name + ": " + naming.DataFile(w.Name) + " is not the data file that was generated: "
		return w.Fill(damagedMessage, holes{"problem": gocode.String(problem)})
	})
	v := s.variableFor(s[0].role)
	found := sliceOf(w.Helper(v.role), []code{gocode.Int(start), gocode.Int(end)})
	if s[0].pointedAt {
		found = jen.String().Call(found)
	}
	return w.Fill(checkData, holes{
		"file":     w.Helper(v.role),
		"length":   gocode.Int(len(preamble) + totalBytes(s)),
		"found":    found,
		"checksum": gocode.String(preamble[start:end]),
	})
}

func (s embedded) byteAt(w codeWriter, role string, offset code) code {
	return w.Fill(`$file[$start+$offset]`, holes{
		"file":   w.Helper(s.variableFor(role).role),
		"start":  s.offset(w, role),
		"offset": offset,
	})
}

func (s embedded) bytesAt(w codeWriter, role string, bounds ...code) code {
	inFile := make([]code, len(bounds))
	for i, bound := range bounds {
		if bound != nil {
			inFile[i] = gocode.Join("+", s.offset(w, role), bound)
		}
	}
	return sliceOf(w.Helper(s.variableFor(role).role), inFile)
}

func (s embedded) files(w codeWriter) ([]File, error) {
	dataName := naming.DataFile(w.Name)
	w.ImportBlank("embed")
	for _, b := range s {
		v := s.variableFor(b.role)
		w.DeclareOnce(v.role, func(name code) code {
			return jen.Comment("//go:embed "+dataName).Line().Var().Add(name, v.typ)
		})
	}
	source, err := w.source()
	if err != nil {
		return nil, err
	}
	pieces := [][]byte{[]byte(dataPreamble(w.header))}
	for _, b := range s {
		pieces = append(pieces, b.data)
	}
	return []File{source, {Name: dataName, Content: slices.Concat(pieces...)}}, nil
}

// readEmbedded returns the blobs after a data file's header. content is that file,
// or the source beside it.
func (h *headerReader) readEmbedded(content []byte, fsys fs.FS) (blobReader, error) {
	name := naming.DataFile(h.Name)
	content, err := dataFileFor(content, fsys, name)
	if err != nil {
		return nil, err
	}
	_, data, _ := bytes.Cut(content, []byte("\n\n"))
	if checksum, _ := h.take("checksum"); checksum != fmt.Sprintf("sha256:%x", sha256.Sum256(data)) {
		return nil, fmt.Errorf("the data in %s does not match its checksum", name)
	}
	blobs := map[string][]byte{}
	for line := range h.takeAll("blob") {
		role, length, _ := strings.Cut(line, " ")
		size, err := strconv.Atoi(length)
		if err != nil || size < 0 || size > len(data) {
			return nil, malformed("blob")
		}
		blobs[role] = data[:size:size]
		data = data[size:]
	}
	if len(data) > 0 {
		return nil, errors.New("the data file has more data than its header calls for")
	}
	return func(role string) ([]byte, error) {
		if data, ok := blobs[role]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("the header has no blob %s", role)
	}, nil
}

// dataFileFor returns content if that is a data file. For a source, it reads the one
// with that name, which must have the same header.
func dataFileFor(content []byte, fsys fs.FS, name string) ([]byte, error) {
	if isData(content) {
		return content, nil
	}
	if fsys == nil {
		return nil, fmt.Errorf("its data is in %s", name)
	}
	data, err := ReadFile(fsys, name)
	switch {
	case err != nil:
		// Not wrapped, or the source would pass for missing.
		return nil, fmt.Errorf("its data file is missing or unreadable: %s", err.Error())
	case !isData(data):
		return nil, fmt.Errorf("%s is not a data file; "+
			"if git stores it through a filter, such as LFS, install that and fetch the file", name)
	case !bytes.Equal(headerOf(data), headerOf(content)):
		return nil, fmt.Errorf("it and %s are from different runs, with different checksums or headers", name)
	}
	return data, nil
}

// headerOf returns a file's header with plain line ends, or nil if it has none.
func headerOf(content []byte) []byte {
	start := headerStart(content)
	if start < 0 {
		return nil
	}
	var header []byte
	for line := range bytes.Lines(content[start:]) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			break
		}
		header = append(header, line...)
		header = append(header, '\n')
	}
	return header
}
