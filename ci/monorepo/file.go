package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	leastLines     = 230
	recordsPerFile = 5
)

// A file is a type with its methods, and functions that call what was written before them.
type file struct {
	*unit
	pkg   *pkg
	below []*pkg // the packages that it may import
	test  bool

	body    strings.Builder
	imports map[string]bool
	fields  []string // of the receiver, while a method is written
}

func (f *file) printf(format string, args ...any) { fmt.Fprintf(&f.body, format, args...) }

func (f *file) write() (name, text string) {
	f.imports = map[string]bool{module + "base/core": true}
	subject := f.fresh(nouns, nouns)
	fields := []string{f.pick(nouns) + "Count", f.pick(nouns) + "Total", f.pick(nouns) + "Max"}
	f.printf("// A %s keeps the %s of each %s.\ntype %[1]s struct {\n\tnext core.Step\n", subject, f.pick(nouns), f.pick(nouns))
	f.printf("\t%s int\n\t%s int\n\t%s int\n}\n\n", fields[0], fields[1], fields[2])
	f.printf("// New%s puts one in front of a step.\nfunc New%[1]s(next core.Step) *%[1]s {\n\treturn &%[1]s{next: next}\n}\n\n", subject)
	f.printf("// Apply passes the job on.\nfunc (s *%s) Apply(job *core.Job) error {\n\ts.%s++\n\treturn s.next.Apply(job)\n}\n", subject, fields[0])
	for i := 0; i < recordsPerFile || strings.Count(f.body.String(), "\n") < leastLines; i++ {
		f.fields = nil
		if i%2 == 1 {
			f.fields = fields
		}
		f.function(subject, i < recordsPerFile)
	}
	name = strings.ToLower(subject) + ".go"
	if f.test {
		name, f.imports["testing"] = strings.ToLower(subject)+"_test.go", true
		f.printf("\nfunc Test%s(t *testing.T) {\n\tif New%[1]s(nil).next != nil {\n\t\tt.Fatal(\"it has a step\")\n\t}\n}\n", subject)
	} else {
		f.pkg.types = append(f.pkg.types, subject)
	}
	imports := strings.Join(slices.Sorted(maps.Keys(f.imports)), "\"\n\t\"")
	return name, fmt.Sprintf("package %s\n\nimport (\n\t\"%s\"\n)\n\n%s", f.pkg.name, imports, &f.body)
}

func (f *file) function(subject string, records bool) {
	name, receiver := f.fresh(verbs, nouns), ""
	if f.fields != nil {
		receiver = "(s *" + subject + ") "
	}
	f.printf("\n// %s will %s the %s of a %s, unless its %s is over the limit.\n", name, f.pick(verbs), f.pick(nouns), f.pick(nouns), f.pick(nouns))
	f.printf("func %s%s(job *core.Job, limit int) (int, error) {\n\ttotal := len(job.Items)\n", receiver, name)
	if records {
		f.printf("\tcore.Record(job, \"%s %s\")\n", f.pick(verbs), f.pick(nouns))
	}
	for range 2 + f.random.IntN(5) {
		f.statement()
	}
	f.printf("\treturn total, nil\n}\n")
	if f.fields == nil && !f.test {
		f.pkg.functions = append(f.pkg.functions, name)
	}
}

func (f *file) statement() {
	from, prefix := f.pkg, ""
	if len(f.below) > 0 && f.random.IntN(3) == 0 {
		from = f.below[f.random.IntN(len(f.below))]
		prefix = from.name + "."
	}
	switch kind := f.random.IntN(8); {
	case kind < 3 && len(from.types) > 0:
		if prefix != "" {
			f.imports[from.path] = true
		}
		if kind == 0 {
			f.printf("\tif err := %sNew%s(nil).Apply(job); err != nil {\n\t\treturn 0, err\n\t}\n", prefix, f.pick(from.types))
			break
		}
		f.printf("\tif n, err := %s%s(job, limit-%d); err == nil {\n\t\ttotal += n\n\t}\n", prefix, f.pick(from.functions), f.random.IntN(9))
	case kind == 3 && f.fields != nil:
		f.printf("\ts.%s += total\n\ttotal = max(total, s.%s)\n", f.pick(f.fields), f.pick(f.fields))
	case kind == 4:
		f.imports["errors"] = true
		f.printf("\tif total > limit*%d {\n\t\treturn 0, errors.New(\"cannot %s the %s\")\n\t}\n", 2+f.random.IntN(99), f.pick(verbs), f.pick(nouns))
	case kind == 5:
		f.imports["strings"] = true
		f.printf("\t// A %s counts for less than a %s.\n\tif strings.HasPrefix(job.Name, %[1]q) {\n\t\ttotal--\n\t}\n", f.pick(nouns), f.pick(nouns))
	case kind == 6:
		f.printf("\tswitch total %% %d {\n\tcase 0:\n\t\tlimit++\n\tcase 1:\n\t\ttotal += job.Events[%q]\n\t}\n", 3+f.random.IntN(9), f.pick(nouns))
	default:
		f.printf("\tfor _, %sSize := range job.Items {\n\t\tif %[1]sSize < limit {\n\t\t\ttotal += %[1]sSize\n\t\t}\n\t}\n", f.pick(nouns))
	}
}
