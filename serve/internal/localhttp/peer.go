package localhttp

import (
	"encoding/binary"
	"encoding/hex"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// isStranger reports whether another user of this machine, other than root, made a
// connection. Only Linux tells; and it does not of one that comes through a virtual machine's relay.
func isStranger(conn net.Conn) bool {
	client, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	server, _ := netip.ParseAddrPort(conn.LocalAddr().String())
	for range 3 { // a row can be missed while other sockets come and go
		for _, file := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
			table, _ := os.ReadFile(file)
			if uid, found := ownerIn(string(table), client, server); found {
				return uid != 0 && uid != os.Geteuid()
			}
		}
	}
	return false
}

// ownerIn finds a socket in a table of proc_net(5).
func ownerIn(table string, local, remote netip.AddrPort) (uid int, found bool) {
	const localField, remoteField, stateField, uidField, timeWait = 1, 2, 3, 7, "06"
	for line := range strings.Lines(table) {
		row := strings.Fields(line)
		if len(row) > uidField && row[stateField] != timeWait && endpoint(row[localField]) == local && endpoint(row[remoteField]) == remote {
			uid, err := strconv.Atoi(row[uidField])
			return uid, err == nil
		}
	}
	return 0, false
}

// endpoint reads ADDRESS:PORT, where the address is words of 32 bits in the machine's order.
func endpoint(field string) netip.AddrPort {
	words, portText, _ := strings.Cut(field, ":")
	raw, _ := hex.DecodeString(words)
	for i := 0; i+4 <= len(raw); i += 4 {
		binary.NativeEndian.PutUint32(raw[i:], binary.BigEndian.Uint32(raw[i:]))
	}
	address, _ := netip.AddrFromSlice(raw)
	port, _ := strconv.ParseUint(portText, 16, 16)
	return netip.AddrPortFrom(address.Unmap(), uint16(port))
}
