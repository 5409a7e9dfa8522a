//go:build go1.21 && unix

package driver

import (
	"os"
	"syscall"
	"unsafe"
)

// share maps a file into memory, or returns nil.
func share(file *os.File, size int) []uint32 {
	memory, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	if err != nil {
		return nil
	}
	return unsafe.Slice((*uint32)(unsafe.Pointer(&memory[0])), size/4)
}
