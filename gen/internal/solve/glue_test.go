package solve

import (
	"testing"

	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/solve/driver"
)

// The glue hands a span's numbers to the driver as they are, and neither package may import the other.
func TestTheDriverNumbersTheSpecialPartsOfASpanAlike(t *testing.T) {
	checked := [2]int{signature.NoPart, signature.WholeElement}
	driven := [2]int{driver.NoPart, driver.WholeElement}
	if checked != driven {
		t.Errorf("signature has %v, and the driver %v", checked, driven)
	}
}
