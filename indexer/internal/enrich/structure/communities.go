package structure

import (
	"cmp"
	"math"
	"math/bits"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/graphalgo"
	"example.com/codegraph/internal/graph"
)

const (
	mostCommunities = 36
	resolution      = 150 // percent
	unit            = 64  // the weight of one use of a file that nothing else uses
)

// findCommunities runs Louvain over the files and their folders. Folders are
// nodes too, since authors file related code together, and since that gives a
// home to a file that has no dependencies.
func (s *survey) findCommunities() {
	net := s.affinities().Undirected()
	sizes, total := make([]int64, net.Len()), int64(0)
	for v, f := range s.files {
		sizes[v] = int64(f.Lines) + 1
		total += sizes[v]
	}
	community, count := net.Communities(resolution)
	for least := total/200 + 1; ; least += least/4 + 1 {
		count = net.Absorb(community, count, sizes, least)
		if count <= mostCommunities {
			break
		}
	}
	members, lines := make([][]*graph.File, count), map[*graph.File]int32{} // lines by the first member
	for v, f := range s.files {
		c := community[v]
		members[c] = append(members[c], f)
		lines[members[c][0]] += int32(f.Lines)
	}
	slices.SortStableFunc(members, func(a, b []*graph.File) int { return cmp.Compare(lines[b[0]], lines[a[0]]) })
	for i, files := range members {
		s.Communities = append(s.Communities, graph.Community{Files: int32(len(files)), Lines: lines[files[0]]})
		for _, f := range files {
			s.Places[f.Key-1].Community = int32(i + 1)
		}
	}
	s.nameCommunities(members)
	s.placeFollowers()
}

// pull says how strongly so many uses tie a file to one that has so many users.
// What everything uses says little about any one user.
func pull(uses int64, users int32) int64 {
	return max(unit*int64(bits.Len64(uint64(uses)))/int64(math.Sqrt(float64(16*max(users, 1))))*4, 1)
}

// affinities returns a connected network of the files, and after them their folders.
func (s *survey) affinities() *graphalgo.Graph {
	edges := slices.Clone(s.net.Edges)
	for i, e := range edges {
		edges[i].Weight = pull(e.Weight, s.place(e.To).In)
	}
	folders := map[string]int32{}
	for v, f := range s.files {
		below := int32(v)
		for folder, known := path.Dir(f.Path), false; !known; folder = path.Dir(folder) {
			_, known = folders[folder]
			if !known {
				folders[folder] = int32(len(s.files) + len(folders))
			}
			if below != folders[folder] {
				edges = append(edges, graphalgo.Edge{From: below, To: folders[folder], Weight: 3 * unit})
			}
			below = folders[folder]
		}
	}
	return graphalgo.New(len(s.files)+len(folders), edges)
}

// placeFollowers puts each test or other file outside the product with the file
// that it uses most, and else with the files nearest to it.
func (s *survey) placeFollowers() {
	strongest := make([]int64, len(s.Files))
	for _, d := range s.Dependencies {
		if s.node[d.From] >= 0 || s.node[d.To] < 0 || !s.File(d.From).IsCode() {
			continue
		}
		to := s.Places[d.To-1]
		strength := pull(int64(d.Uses), to.In)
		if from, to := s.File(d.From).Path, s.File(d.To).Path; subject(from) == stem(to) {
			strength *= 16
		} else if path.Dir(from) == path.Dir(to) {
			strength *= 4
		}
		if strength > strongest[d.From-1] {
			strongest[d.From-1], s.Places[d.From-1].Community = strength, to.Community
		}
	}
	nearest := map[string]int32{}
	for i, p := range s.Places {
		for folder := path.Dir(s.Files[i].Path); p.Community != 0 && nearest[folder] == 0; folder = path.Dir(folder) {
			nearest[folder] = p.Community
		}
	}
	for i := range s.Places {
		p, f := &s.Places[i], &s.Files[i]
		for folder := f.Path; p.Community == 0 && f.IsCode() && folder != path.Dir(folder); {
			folder = path.Dir(folder)
			p.Community = nearest[folder]
		}
	}
}

const mostSurprises = 20

// findSurprises looks for the only one or two ties between two communities. Such a tie
// surprises more the larger they are and the further apart the files lie, and not
// at all if it leads to a file that is used all over.
func (s *survey) findSurprises() {
	var between [mostCommunities + 1][mostCommunities + 1]int64
	users := make([]uint64, len(s.files)) // a bit for each community
	for _, e := range s.net.Edges {
		from, to := s.place(e.From).Community, s.place(e.To).Community
		between[from][to]++
		between[to][from]++
		users[e.To] |= 1 << from
	}
	type scored struct {
		graphalgo.Edge
		score int64
	}
	var all []scored
	for _, e := range s.net.Edges {
		from, to := s.place(e.From).Community, s.place(e.To).Community
		apart := steps(s.files[e.From].Path, s.files[e.To].Path)
		if from != to && between[from][to] <= 2 && bits.OnesCount64(users[e.To]&^(1<<to)) == 1 && apart >= 2 && s.place(e.To).In > 1 {
			size := min(s.Communities[from-1].Files, s.Communities[to-1].Files)
			all = append(all, scored{e, int64(size) * int64(apart) / between[from][to]})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, e := range all[:min(len(all), mostSurprises)] {
		s.Surprises = append(s.Surprises, s.tie(e.Edge))
	}
}

// steps counts the moves up and down from one file's folder to another's.
func steps(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared = i + 1
		}
	}
	return strings.Count(a[shared:], "/") + strings.Count(b[shared:], "/")
}
