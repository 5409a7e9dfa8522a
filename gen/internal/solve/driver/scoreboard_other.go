//go:build go1.21 && !unix && !windows

package driver

import "os"

func share(*os.File, int) []uint32 { return nil }
