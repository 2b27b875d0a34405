package tool

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/repomap"
)

var mapTool = &Tool{
	Name:    "map",
	Core:    true,
	Across:  true,
	Summary: "A primer on the repository: packages, their dependencies, entry points, public API and hubs.",
	Details: "It fills its budget, the most important first; in text that is 1,000 tokens unless `--budget` is given. Tests, examples and generated code are left out, and " +
		"slight folders are counted with their parents (`/**`). With `--focus` it gives the main symbols there, what they use and what uses them. " +
		"In JSON the rows are the hubs; `packages`, `outside_packages` and `structure` (communities, layers, bridges, cycles and surprising links) are added, and the sections `entry_points` and `api`, or `uses` and `used_by`. " +
		"With [other repositories](repositories.md#the-map-and-the-viewer) it opens on those and their ties, and JSON has `repositories`, `ties` and `repository_cycles`.",
	Handler: handle(drawMap),
}

type mapArgs struct {
	Focus []string `help:"Folders, files or symbols to centre it on."`
}

// bytesPerPart is how much budget earns the map one more package.
const bytesPerPart = 240

// mapBudget is the tokens that give a fair picture.
const mapBudget = 1000

func drawMap(c *Call, args *mapArgs) (*render.Reply, error) {
	if !c.Page.JSON && !c.Page.Full {
		c.Page.Budget = cmp.Or(c.Page.Budget, mapBudget)
	}
	if !c.DB.IsAlone() {
		return mapAcross(c, args.Focus)
	}
	sheet := &sheet{Call: c, reply: new(render.Reply)}
	headline, err := sheet.draw(args.Focus, cmp.Or(list(args.Focus), "the repository"))
	if err != nil {
		return nil, err
	}
	return sheet.finish(headline), nil
}

// draw adds the map of one repository, and returns its headline.
func (s *sheet) draw(targets []string, title string) (headline string, _ error) {
	c := s.Call
	f, err := resolveFocus(c, targets)
	if err != nil {
		return "", err
	}
	survey := repomap.Of(c.View, f.covers)
	parts, packages := survey.Parts(c.Page.Bytes()/bytesPerPart), survey.Packages()
	s.reply.Notes = append(s.reply.Notes, coverageNote(c)...)
	if len(targets) == 0 {
		entries := survey.EntryPoints()
		apiFiles, api := survey.API(len(entries) > 0)
		s.addEntryPoints(entries)
		s.addParts(parts)
		s.addAPI(apiFiles, api)
		s.addSymbols("", "hubs (× the files that use each):", 4, survey.Hubs(survey.Highest()))
	} else {
		core := f.parts
		if len(f.places) > 0 {
			core = slices.Compact(slices.Sorted(slices.Values(slices.Concat(core, survey.Highest()))))
			s.addParts(parts)
		}
		s.addSymbols("", "in focus (× the files that use each):", 5, survey.Hubs(core))
		s.addSymbols("uses", "it uses:", 3, survey.Around(core, c.Outgoing, f.holds))
		s.addSymbols("used_by", "it is used by:", 3, survey.Around(core, c.UsersOnce(), f.holds))
	}
	if len(targets) == 0 || len(f.places) > 0 {
		s.addShape(survey.Shape())
	}
	s.add("", 1, wrap("outside packages: ", packages))
	s.reply.Fields = append(s.reply.Fields, query.Field{Name: "outside_packages", Value: append([]string{}, packages...)})
	return mapHeadline(survey, title, len(targets) == 0), nil
}

// A focus is what a map is centred on. An empty one covers everything.
type focus struct {
	places []string    // folders and files
	parts  []graph.Key // symbols, with what they hold
	homes  []string    // the files of those
}

func resolveFocus(c *Call, targets []string) (f focus, err error) {
	for _, text := range targets {
		if folder := c.Folder(text); folder != "" {
			f.places = append(f.places, folder)
			continue
		}
		switch t, err := c.Resolve(text); {
		case err != nil:
			return f, err
		case t[0].Kind == graph.KindFile:
			f.places = append(f.places, t[0].Path)
		default:
			f.parts, f.homes = append(f.parts, c.Parts(t)...), append(f.homes, t[0].Path)
		}
	}
	f.parts = slices.Compact(slices.Sorted(slices.Values(f.parts)))
	return f, nil
}

func (f focus) covers(file *graph.File) bool {
	if len(f.places) == 0 {
		return len(f.homes) == 0 || slices.Contains(f.homes, file.Path)
	}
	return f.inPlace(file.Path)
}

func (f focus) holds(s *graph.Symbol) bool {
	_, isPart := slices.BinarySearch(f.parts, s.Key)
	return isPart || f.inPlace(s.Path)
}

func (f focus) inPlace(file string) bool {
	return slices.ContainsFunc(f.places, func(place string) bool { return file == place || query.Under(file, place) })
}

func mapHeadline(s *repomap.Survey, title string, isWhole bool) string {
	lines, languages, folders := 0, map[string]int{}, map[string]bool{}
	for _, f := range s.Scope {
		lines += f.Lines
		languages[f.Language]++
		folders[path.Dir(f.Path)] = true
	}
	names := slices.SortedFunc(maps.Keys(languages), func(a, b string) int { return cmp.Or(languages[b]-languages[a], cmp.Compare(a, b)) })
	head := fmt.Sprintf("map of %s: %s", title, render.Count(len(s.Scope), "file"))
	if len(names) == 0 {
		return head + " of code"
	}
	head += fmt.Sprintf(" (%s) in %s, %s", strings.Join(names, ", "), render.Count(len(folders), "folder"), render.Count(lines, "line"))
	if isWhole {
		head += ", without tests and examples"
	}
	return head
}
