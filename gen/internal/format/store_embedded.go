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

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table/naming"
)

// embedded is the store that puts all blobs in a data file, which the Go file embeds.
// That file repeats the Go file's header, so it can be read alone:
//
//	// checksum: sha256:9f86d081...
//	// blob: data0 2097152
type embedded []blob.Blob

func (s embedded) describe(h *header.Writer) {
	h.NeedsFormat(2)
	hash := sha256.New()
	for _, b := range s {
		hash.Write(b.Data)
	}
	h.Add("checksum", fmt.Sprintf("sha256:%x", hash.Sum(nil)))
	for _, b := range s {
		h.Add("blob", b.Suffix+" "+strconv.Itoa(len(b.Data)))
	}
}

// dataPreamble is what comes before the blobs in a data file.
func dataPreamble(headerLines []string) string {
	return header.DataMark + strings.Join(headerLines, "\n") + "\n\n"
}

func (s embedded) indexOf(suffix string) int {
	return slices.IndexFunc(s, func(b blob.Blob) bool { return b.Suffix == suffix })
}

// offset is the constant for where a blob starts in the data file.
func (s embedded) offset(w codeWriter, suffix string) code {
	return w.DeclareOnce(suffix, func(name code) code {
		i := s.indexOf(suffix)
		offset := len(dataPreamble(w.Header)) + blob.TotalBytes(s[:i])
		doc := gocode.Prose("From " + naming.Helper(w.Name, suffix) + " on, the data file holds " + s[i].Meaning + ".")
		return gocode.Documented(doc, jen.Const().Add(name).Op("=").Lit(offset))
	})
}

// An embedVariable holds the whole data file.
type embedVariable struct {
	suffix string
	typ    code
}

// variableFor returns the variable through which a blob is read. Pointers need a
// slice and text needs a string, so a table that has both embeds its file twice.
func (s embedded) variableFor(suffix string) embedVariable {
	hasPointers := slices.ContainsFunc(s, func(b blob.Blob) bool { return b.PointedAt })
	if hasPointers && !s[s.indexOf(suffix)].IsText {
		return embedVariable{suffix: "bytes", typ: jen.Index().Byte()}
	}
	return embedVariable{suffix: "file", typ: jen.String()}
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
	preamble := dataPreamble(w.Header)
	start := strings.Index(preamble, line) + len(line)
	end := start + checkedDigits
	w.DeclareOnce("damaged", func(code) code {
		problem := w.Name + ": " + naming.DataFile(w.Name) + " is not the data file that was generated: "
		return w.Fill(damagedMessage, holes{"problem": gocode.String(problem)})
	})
	v := s.variableFor(s[0].Suffix)
	found := sliceOf(w.Helper(v.suffix), []code{gocode.Int(start), gocode.Int(end)})
	if s[0].PointedAt {
		found = jen.String().Call(found)
	}
	return w.Fill(checkData, holes{
		"file":     w.Helper(v.suffix),
		"length":   gocode.Int(len(preamble) + blob.TotalBytes(s)),
		"found":    found,
		"checksum": gocode.String(preamble[start:end]),
	})
}

func (s embedded) ByteAt(w codeWriter, suffix string, offset gocode.Operand) code {
	return w.Fill(`$file[$start+$offset]`, holes{
		"file":   w.Helper(s.variableFor(suffix).suffix),
		"start":  s.offset(w, suffix),
		"offset": offset.Code,
	})
}

func (s embedded) BytesAt(w codeWriter, suffix string, bounds ...code) code {
	inFile := make([]code, len(bounds))
	for i, bound := range bounds {
		if bound != nil {
			inFile[i] = gocode.Join("+", s.offset(w, suffix), bound)
		}
	}
	return sliceOf(w.Helper(s.variableFor(suffix).suffix), inFile)
}

func (s embedded) files(w codeWriter, options Options) ([]File, error) {
	dataName := naming.DataFile(w.Name)
	w.ImportBlank("embed")
	for _, b := range s {
		v := s.variableFor(b.Suffix)
		w.DeclareOnce(v.suffix, func(name code) code {
			return jen.Comment("//go:embed "+dataName).Line().Var().Add(name, v.typ)
		})
	}
	file, err := goFile(w, options)
	if err != nil {
		return nil, err
	}
	pieces := [][]byte{[]byte(dataPreamble(w.Header))}
	for _, b := range s {
		pieces = append(pieces, b.Data)
	}
	return []File{file, {Name: dataName, Content: slices.Concat(pieces...)}}, nil
}

// readEmbedded returns the blobs after a data file's header. content is that file,
// or the Go file beside it.
func (h *headerReader) readEmbedded(content []byte, fsys fs.FS) (blob.Reader, error) {
	name := naming.DataFile(h.Name)
	content, err := dataFileFor(content, fsys, name)
	if err != nil {
		return nil, err
	}
	_, data, _ := bytes.Cut(content, []byte("\n\n"))
	if checksum, _ := h.Take("checksum"); checksum != fmt.Sprintf("sha256:%x", sha256.Sum256(data)) {
		return nil, fmt.Errorf("the data in %s does not match its checksum", name)
	}
	blobs := map[string][]byte{}
	for line := range h.TakeAll("blob") {
		suffix, length, _ := strings.Cut(line, " ")
		size, err := strconv.Atoi(length)
		if err != nil || size < 0 || size > len(data) {
			return nil, header.Malformed("blob")
		}
		blobs[suffix] = data[:size:size]
		data = data[size:]
	}
	if len(data) > 0 {
		return nil, errors.New("the data file has more data than its header calls for")
	}
	return func(suffix string) ([]byte, error) {
		if data, ok := blobs[suffix]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("the header has no blob %s", suffix)
	}, nil
}

// dataFileFor returns content if that is a data file. For a Go file, it reads the one
// with that name, which must have the same header.
func dataFileFor(content []byte, fsys fs.FS, name string) ([]byte, error) {
	if header.IsData(content) {
		return content, nil
	}
	if fsys == nil {
		return nil, fmt.Errorf("its data is in %s", name)
	}
	data, err := ReadFile(fsys, name)
	switch {
	case err != nil:
		// Not wrapped, or the Go file would pass for missing.
		return nil, fmt.Errorf("its data file is missing or unreadable: %s", err.Error())
	case !header.IsData(data):
		return nil, fmt.Errorf("%s is not a data file; "+
			"if git has converted its line ends, add *%s -text to .gitattributes; "+
			"if git stores it through a filter, such as LFS, install that and fetch the file", name, naming.DataSuffix)
	case !bytes.Equal(header.Of(data), header.Of(content)):
		return nil, fmt.Errorf("it and %s are from different runs, with different checksums or headers", name)
	}
	return data, nil
}
