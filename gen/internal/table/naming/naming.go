// Package naming derives every generated name from a table's name. Programs and
// released files depend on these names, so they must never change.
package naming

import (
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These end the name of every generated Go file, and of every data file.
const (
	FileSuffix = "_gen.go"
	DataSuffix = "_gen.bin"
)

// DataFile names the file that an embedded table's Go file embeds.
func DataFile(table string) string { return strings.TrimSuffix(File(table), FileSuffix) + DataSuffix }

// File names a table's file: CRC32Table gives crc32_table_gen.go.
func File(table string) string {
	var name strings.Builder
	runes := []rune(table)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			lowerFollows := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if !unicode.IsUpper(runes[i-1]) || lowerFollows {
				name.WriteByte('_')
			}
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String() + FileSuffix
}

// Min names the constant for an input's least value.
func Min(table, param string) string { return table + "Min" + capitalize(param) }

// Max names the constant for an input's greatest value.
func Max(table, param string) string { return table + "Max" + capitalize(param) }

// Err names the constant error for a lookup outside the inputs.
func Err(table string) string {
	if token.IsExported(table) {
		return "Err" + table + "Range"
	}
	return "err" + capitalize(table) + "Range"
}

// These follow a table's name in those of its functions.
const (
	Bytes = "Bytes"
	Ref   = "Ref"
	Len   = "Len"
	At    = "At"
	Count = "Count"
	All   = "All"
)

var accessorSuffixes = []string{"", Bytes, Ref, Len, At, Count, All}

// PossibleTables lists the tables that could declare a function or a range constant with a name.
func PossibleTables(name string) []string {
	var tables []string
	for _, suffix := range accessorSuffixes {
		if table, ok := strings.CutSuffix(name, suffix); ok {
			tables = append(tables, table)
		}
	}
	for i := range name {
		if strings.HasPrefix(name[i:], "Min") || strings.HasPrefix(name[i:], "Max") {
			tables = append(tables, name[:i])
		}
	}
	return tables
}

// Stub names the function through which a table that is not yet solved reaches
// the driver.
func Stub(table string) string { return Helper(table, "stub") }

// Helper names a declaration that is private to a table's file. No suffix has an
// underscore and no table starts with one, so two tables never share a helper.
func Helper(table, suffix string) string { return "_" + table + "_" + suffix }

// IsHelper reports whether name is set aside for a table's helpers.
func IsHelper(table, name string) bool {
	suffix, ok := strings.CutPrefix(name, Helper(table, ""))
	return ok && !strings.Contains(suffix, "_")
}

// IsBuiltin reports whether name is a predeclared identifier that generated
// code relies on. Those that programs often redeclare, such as min and copy,
// are left out, and generated code does without them.
func IsBuiltin(name string) bool { return slices.Contains(builtins, name) }

// Builtins lists the names for which IsBuiltin holds.
func Builtins() []string { return slices.Clone(builtins) }

var builtins = strings.Fields(`append len make panic nil true false error
	bool string byte rune float32 float64
	int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr`)

func capitalize(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
