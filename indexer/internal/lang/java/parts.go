package java

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/precise/parts"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
)

var divider = unit.Divider{
	Divide: divide,
	Narrow: func(job *runner.Job, _ *repo.Tree, _ *unit.Unit, sources []string) {
		job.Files[planFile] = slices.Concat(job.Files[planFile], []byte("only\x00"+strings.Join(sources, "\x00only\x00")+"\x00"))
	},
	Covers: func(generated string) bool { return generated == planFile },
}

// A division has two parts for each file: the file, and its API alone. Others need only
// the second, so what a body uses is of no concern to those who call it.
type division struct {
	parts    []unit.Part
	types    map[string][]home // the top-level ones, by simple name
	packages map[string][]int  // by their last name, parts that stand for their existence
}

// A home is a file that declares a type.
type home struct {
	pkg string
	api int
}

func divide(tree *repo.Tree, u *unit.Unit, _ unit.Settings, parsed syntax.Files) []unit.Part {
	d := division{types: map[string][]home{}, packages: map[string][]int{}}
	builds, files := buildsOf(tree), slices.Concat(u.Sources, u.Inputs)
	modules, packages, declaring := map[string][]string{}, map[string]bool{}, map[string][]string{}
	read, lombok := make([]*syntax.File, len(files)), false
	for i, file := range files {
		f := tree.File(file)
		if read[i] = parsed[file]; read[i] == nil {
			read[i] = &syntax.File{Text: string(f.Text), Broken: true}
		}
		pkg, role := read[i].Package, "excluded"
		if _, excluded := slices.BinarySearch(u.Excluded, file); !excluded {
			role = builds.moduleOf(file, readHeader(f.Text).pkg)
			if _, known := modules[role]; !known {
				modules[role] = builds.needs(role)
			}
			for _, name := range topTypes(read[i]) {
				d.types[name], packages[pkg] = append(d.types[name], home{pkg, 2*i + 1}), true
				declaring[pkg+"."+name] = append(declaring[pkg+"."+name], role, file)
			}
		}
		mentions := strings.Contains(read[i].Text, "lombok") && lombokMention().MatchString(read[i].Text)
		lombok = lombok || mentions && role != "excluded"
		d.parts = append(d.parts, unit.Part{Files: []string{file}}, unit.Part{Facts: fmt.Sprint(role, mentions, parts.WholeAPI(f, parsed[file]))})
	}
	for pkg := range packages {
		d.packages[lastName(pkg)] = append(d.packages[lastName(pkg)], len(d.parts))
		d.parts = append(d.parts, unit.Part{Facts: pkg})
	}

	// Which file a repeated name means is settled for the whole unit: see Batch.java.
	maps.DeleteFunc(declaring, func(_ string, homes []string) bool { return len(homes) == 2 })
	generated := addGenerated(&runner.Job{Files: map[string][]byte{}}, tree, slices.Sorted(maps.Keys(modules)))
	common := unit.Part{Facts: fmt.Sprintf("%q %q %q %t", modules, declaring, generated, lombok)}
	for i, f := range read {
		api := 2*i + 1
		d.parts[api-1].Needs = append(d.spelledIn(f, nil), api, len(d.parts))
		if f.Broken {
			d.parts[api].Needs = d.parts[api-1].Needs
		} else {
			d.parts[api].Needs = d.spelledIn(f, f.Private)
		}
		if len(generated) > 0 { // they are not read here, and may lead to any type
			common.Needs = append(common.Needs, api)
		}
	}
	return append(d.parts, common)
}

// topTypes may return too many for a broken file.
func topTypes(f *syntax.File) (names []string) {
	for _, d := range f.Decls {
		if d.Parent == 0 && d.Kind.IsType() {
			names = append(names, d.Name)
		}
	}
	if f.Broken {
		words := strings.FieldsFunc(f.Text, endsName)
		for i := 1; i < len(words); i++ {
			if slices.Contains([]string{"class", "interface", "enum", "record"}, words[i-1]) {
				names = append(names, words[i])
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// spelledIn returns the parts that a file can name outside some spans: a type's, if its package is the file's or is named too.
func (d *division) spelledIn(f *syntax.File, skipped []syntax.Span) (needs []int) {
	spelled, at := map[string]bool{}, int32(0)
	skipped = append(slices.Clone(skipped), syntax.Span{Start: int32(len(f.Text))})
	slices.SortFunc(skipped, func(a, b syntax.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range skipped {
		for word := range strings.FieldsFuncSeq(f.Text[min(at, span.Start):span.Start], endsName) {
			spelled[word] = true
		}
		at = max(at, span.End)
	}
	for word := range spelled {
		needs = append(needs, d.packages[word]...)
		for _, h := range d.types[word] {
			if h.pkg == "" || h.pkg == f.Package || spelled[lastName(h.pkg)] {
				needs = append(needs, h.api)
			}
		}
	}
	return needs
}

func lastName(dotted string) string {
	return strings.TrimSpace(dotted[strings.LastIndexByte(dotted, '.')+1:])
}

func endsName(r rune) bool {
	return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < 0x80 || unicode.IsSpace(r))
}
