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

	"example.com/answertable/gen/internal/table/naming"
)

// embedded is the store that puts all blobs in a data file, which the source embeds.
// That file repeats the source's header, so it can be read alone:
//
//	// checksum: sha256:9f86d081...
//	// blob: data0 2097152
type embedded struct{ blobs []blob }

// dataMark opens a data file. Its NUL keeps git from converting line ends.
const dataMark = "\x00\n"

func isData(content []byte) bool { return bytes.HasPrefix(content, []byte(dataMark)) }

// EmbedsData reports whether the start of a source says that it has a data file.
func EmbedsData(head []byte) bool { return bytes.Contains(head, []byte("\n// layout: embedded")) }

func (s *embedded) describe(h *headerWriter) {
	h.needsFormat2()
	hash := sha256.New()
	for _, b := range s.blobs {
		hash.Write(b.data)
	}
	h.add("checksum", fmt.Sprintf("sha256:%x", hash.Sum(nil)))
	for _, b := range s.blobs {
		h.add("blob", b.role+" "+strconv.Itoa(len(b.data)))
	}
}

func dataPreamble(header []string) string { return dataMark + strings.Join(header, "\n") + "\n\n" }

// offset is where a blob starts in the data file.
func (s *embedded) offset(f *file, role string) *jen.Statement {
	offset := len(dataPreamble(f.header))
	for _, b := range s.blobs[:max(0, slices.IndexFunc(s.blobs, func(b blob) bool { return b.role == role }))] {
		offset += len(b.data)
	}
	return f.declareOnce(role, func(name jen.Code) jen.Code { return jen.Const().Add(name).Op("=").Lit(offset) })
}

// variable is the role of the one that holds a blob. Keys that are strings need a
// string, so a table that also has pointers embeds its file twice.
func (s *embedded) variable(role string) string {
	isText := func(b blob) bool { return b.role == role && strings.HasSuffix(b.meaning, "/text") }
	if s.blobs[0].pointedAt && !slices.ContainsFunc(s.blobs, isText) {
		return "bytes"
	}
	return "file"
}

func (s *embedded) byteAt(f *file, role string, at jen.Code) *jen.Statement {
	return f.helper(s.variable(role)).Index(s.offset(f, role).Op("+").Add(at))
}

func (s *embedded) bytesAt(f *file, role string, bounds ...*jen.Statement) *jen.Statement {
	return f.helper(s.variable(role)).IndexFunc(func(g *jen.Group) {
		for _, bound := range bounds {
			if bound == nil {
				g.Empty()
			} else {
				g.Add(s.offset(f, role)).Op("+").Add(bound)
			}
		}
	})
}

func (s *embedded) render(f *file) ([]File, error) {
	name := naming.DataFile(f.Name)
	f.Anon("embed")
	for _, b := range s.blobs {
		f.declareOnce(s.variable(b.role), func(variable jen.Code) jen.Code {
			kind := jen.String()
			if s.variable(b.role) == "bytes" {
				kind = jen.Index().Byte()
			}
			return jen.Comment("//go:embed "+name).Line().Var().Add(variable, kind)
		})
	}
	source, err := f.render()
	content := [][]byte{[]byte(dataPreamble(f.header))}
	for _, b := range s.blobs {
		content = append(content, b.data)
	}
	return []File{{naming.File(f.Name), source}, {name, slices.Concat(content...)}}, err
}

// readEmbedded returns the blobs after a data file's header. For a source, it reads
// the data file beside it, which must have the same header.
func (h *header) readEmbedded(content []byte, fsys fs.FS) (blobReader, error) {
	name, own := naming.DataFile(h.Name), headerOf(content)
	if !isData(content) {
		var err error
		if fsys == nil {
			return nil, fmt.Errorf("its data is in %s", name)
		}
		if content, err = ReadFile(fsys, name); err != nil {
			return nil, fmt.Errorf("its data file is missing or unreadable: %s", err.Error())
		}
		if !isData(content) {
			return nil, fmt.Errorf("%s is not a data file; if git stores it through a filter, such as LFS, install that and fetch the file", name)
		}
		if !bytes.Equal(headerOf(content), own) {
			return nil, fmt.Errorf("it and %s are from different runs, with different checksums or headers", name)
		}
	}
	_, data, _ := bytes.Cut(content, []byte("\n\n"))
	if checksum, _ := h.take("checksum"); checksum != fmt.Sprintf("sha256:%x", sha256.Sum256(data)) {
		return nil, fmt.Errorf("the data in %s does not match its checksum", name)
	}
	blobs := map[string][]byte{}
	for line, ok := h.take("blob"); ok; line, ok = h.take("blob") {
		role, length, _ := strings.Cut(line, " ")
		size, err := strconv.Atoi(length)
		if err != nil || size < 0 || size > len(data) {
			return nil, malformed("blob")
		}
		blobs[role], data = data[:size:size], data[size:]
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

// headerOf returns a file's header, with plain line ends.
func headerOf(content []byte) (header []byte) {
	for line := range bytes.Lines(content[headerStart(content):]) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			break
		}
		header = append(append(header, line...), '\n')
	}
	return header
}
