// Package header writes and reads the comments that open a generated file: lines of keys and
// values, with the types that they use. It also tells whose a file is.
package header
