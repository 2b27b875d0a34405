// Package dataflow is what a file's functions do with their variables, and where
// control jumps, as a list of events. The indexer packs it and a reader traces it.
//
// # Format
//
// The packed form is the number of events, and then five planes, each as its
// length and its unsigned varints. Like values lie together, so it compresses well.
//
//	roles      one for each event
//	lines      its line less that of the event before
//	columns    its column
//	variables  for a role that uses one, how many variables were defined after it
//	details    for a role that has them: the distance in lines to To, zigzagged;
//	           To's column; Index, zigzagged
//
// A variable has no name here: that is the word at its definition in the source.
package dataflow

import (
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// A Place is a line and a column, as in package graph.
type Place struct{ Line, Col int32 }

// Compare orders places as they stand in a file.
func (p Place) Compare(q Place) int { return int(cmp.Or(p.Line-q.Line, p.Col-q.Col)) }

// An Event is one thing that happens at a place.
type Event struct {
	Place
	Role     Role
	Variable int32 // counted from 1 in order of definition; zero for none
	To       Place // as the role says
	Index    int32 // of a parameter or an argument: from 0, or a [Keyword]
}

// A Role says what happens. The numbers are stored.
type Role uint8

// The roles that define a variable, then those that use one, then the jumps.
const (
	Define    Role = iota
	Parameter      // number Index
	Rest           // the parameter that takes every argument from Index on
	Receiver

	Assign
	Update // read and assigned, as by +=
	Mutate // a field or an element of it is assigned
	Use
	Pass   // in argument Index of the call whose name is at To
	CallOn // the receiver of the method whose name is at To
	Return // in what the function that starts at To returns
	Feed   // in the value that is assigned to what starts at To

	Loop    // starts here and ends at To
	Exit    // returns from the function that starts at To
	Break   // leaves, or goes on with, the statement that starts at To
	Suspend // defers, awaits, yields or passes an error on, in the function that starts at To
	roles
)

var roleNames = [roles]string{
	"defined", "parameter", "parameter", "receiver", "assigned", "updated", "mutated", "used",
	"passed", "receives", "returned", "feeds", "loop", "return", "jump", "suspend",
}

func (r Role) String() string { return roleNames[r] }

// Defines reports whether the event brings its variable into being.
func (r Role) Defines() bool { return r <= Receiver }

// Writes reports whether the event gives its variable a new value.
func (r Role) Writes() bool { return r <= Update }

// Reads reports whether the event needs its variable's value.
func (r Role) Reads() bool { return r >= Update && r <= Feed }

func (r Role) hasTo() bool    { return r >= Pass }
func (r Role) hasIndex() bool { return r == Parameter || r == Rest || r == Pass }

// Keyword returns the [Event.Index] of an argument that is passed by name.
func Keyword(name string) int32 { return -1 - int32(crc32.ChecksumIEEE([]byte(name))%8000) }

const (
	rolePlane = iota
	linePlane
	columnPlane
	variablePlane
	detailPlane
	planes
)

// Pack packs events that are in order of place, but for a variable's definition,
// which comes before its other events.
func Pack(events []Event) []byte {
	if len(events) == 0 {
		return nil
	}
	var p [planes][]byte
	put := func(plane int, n int32) { p[plane] = binary.AppendUvarint(p[plane], uint64(uint32(n))) }
	var line, defined int32
	for _, e := range events {
		put(rolePlane, int32(e.Role))
		put(linePlane, e.Line-line)
		put(columnPlane, e.Col)
		line = e.Line
		if e.Role.Defines() {
			defined++
		} else if e.Role < Loop {
			put(variablePlane, defined-e.Variable)
		}
		if e.Role.hasTo() {
			p[detailPlane] = binary.AppendVarint(p[detailPlane], int64(e.To.Line-e.Line))
			put(detailPlane, e.To.Col)
		}
		if e.Role.hasIndex() {
			p[detailPlane] = binary.AppendVarint(p[detailPlane], int64(e.Index))
		}
	}
	packed := binary.AppendUvarint(nil, uint64(len(events)))
	for _, plane := range p {
		packed = append(binary.AppendUvarint(packed, uint64(len(plane))), plane...)
	}
	return packed
}

// ErrDamaged means that packed events do not add up.
var ErrDamaged = errors.New("the stored data flow is damaged")

// Unpack undoes [Pack].
func Unpack(packed []byte) ([]Event, error) {
	if len(packed) == 0 {
		return nil, nil
	}
	damaged := false
	next := func(from *[]byte) int32 {
		n, size := binary.Uvarint(*from)
		damaged = damaged || size <= 0
		*from = (*from)[max(size, 0):]
		return int32(n)
	}
	signed := func(from *[]byte) int32 { n := uint32(next(from)); return int32(n>>1) ^ -int32(n&1) }
	count := int(next(&packed))
	var p [planes][]byte
	for i := range p {
		size := int(next(&packed))
		if size < 0 || size > len(packed) {
			return nil, ErrDamaged
		}
		p[i], packed = packed[:size], packed[size:]
	}
	if count != len(p[rolePlane]) {
		return nil, ErrDamaged
	}
	events := make([]Event, count)
	var line, defined int32
	for i := range events {
		line += next(&p[linePlane])
		e := Event{Role: Role(p[rolePlane][i]), Place: Place{line, next(&p[columnPlane])}}
		if e.Role.Defines() {
			defined++
			e.Variable = defined
		} else if e.Role < Loop {
			e.Variable = defined - next(&p[variablePlane])
		}
		if e.Role.hasTo() {
			e.To = Place{line + signed(&p[detailPlane]), next(&p[detailPlane])}
		}
		if e.Role.hasIndex() {
			e.Index = signed(&p[detailPlane])
		}
		if damaged || e.Role >= roles || e.Role < Loop && (e.Variable < 1 || e.Variable > defined) {
			return nil, ErrDamaged
		}
		events[i] = e
	}
	return events, nil
}
