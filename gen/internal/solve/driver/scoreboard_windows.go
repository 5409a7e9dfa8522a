//go:build go1.21

package driver

import (
	"os"
	"syscall"
	"unsafe"
)

// share maps a file into memory, or returns nil.
func share(file *os.File, size int) []uint32 {
	mapping, err := syscall.CreateFileMapping(syscall.Handle(file.Fd()), nil, syscall.PAGE_READWRITE, 0, 0, nil)
	if err != nil {
		return nil
	}
	defer syscall.CloseHandle(mapping) // the view keeps it alive
	address, err := syscall.MapViewOfFile(mapping, syscall.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil
	}
	return unsafe.Slice((*uint32)(unsafe.Add(nil, address)), size/4)
}
