// Package lib has the sources of the samples.
package lib

// Empty is a list without elements.
var Empty [][3]int16
