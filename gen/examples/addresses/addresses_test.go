package addresses

import (
	"encoding/binary"
	"net/netip"
	"testing"
)

func TestPurposeAgreesWithNetip(t *testing.T) {
	for prefix := range uint32(1 << 16) {
		for _, ip := range []uint32{prefix << 16, prefix<<16 | 0xFFFF} {
			address := netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, ip)))
			for use, has := range map[Use]bool{
				Private:   address.IsPrivate(),
				Loopback:  address.IsLoopback(),
				LinkLocal: address.IsLinkLocalUnicast(),
				Multicast: address.IsMulticast(),
			} {
				if got := Purpose(ip); (got == use) != has {
					t.Fatalf("%v has the use %d, and netip tells %t for %d", address, got, has, use)
				}
			}
		}
	}
}
