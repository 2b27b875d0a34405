package ruby

import (
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// Methods of Ruby and Active Support, by what they return. Those of lists and maps give their blocks the elements.
const (
	givesReceiver = "dup clone freeze tap itself presence reload"
	givesElement  = "[] first last sample pop shift find detect min max min_by max_by fetch at delete delete_at second"
	givesSame     = "each each_with_index reverse_each select filter find_all reject sort sort! sort_by sort_by! uniq compact reverse to_a " +
		"take drop take_while drop_while flatten select! reject! delete_if keep_if shuffle"
	givesOther = "map map! collect collect! flat_map filter_map each_with_object group_by index_by partition any? all? none? one? count sum " +
		"index find_index to_h size length empty? include? join inspect to_s clear push concat"
)

func returning(result resolve.Value, yielded ...resolve.Value) resolve.Meaning {
	return resolve.Meaning{Local: true, Open: true, Value: resolve.Compose(resolve.Function, append([]resolve.Value{result}, yielded...)...)}
}

// inCore looks a name up among the methods that the repository does not define, and whose results are known.
func (s *steps) inCore(x resolve.Value, q resolve.Query) resolve.Meaning {
	switch {
	case x.Kind == resolve.Unknown || x.Kind == resolve.Opaque:
	case lexical.Among(q.Name, givesReceiver):
		return returning(x, x)
	case x.Kind == resolve.List:
		return s.inList(x, q)
	case x.Kind == resolve.Mapping:
		return inMap(x, q.Name)
	case !x.Symbol.HasSource():
	case x.Kind == resolve.Instance && q.Name == "subject" && x.Symbol.Kind == graph.KindTest:
		for group := x.Symbol; group != nil && group.Kind == graph.KindTest; group = group.Holder {
			if group.Type != 0 {
				return returning(s.Memo(group.File, group.Type))
			}
		}
	case x.Kind != resolve.Named || x.Symbol.Kind != graph.KindClass:
	case q.Name == "new":
		if q.Site != nil && q.Site.Op == syntax.Member && q.From.Exprs[q.Site.X].IsSite() && q.From.Exprs[q.Site.X].Use == graph.UseCall {
			return resolve.Meaning{Local: true, Value: x} // the call is at the class's name
		}
		return resolve.Meaning{Symbol: x.Symbol, Value: x}
	case q.Name == "instance", q.Name == "allocate": // the first is Singleton's
		return returning(resolve.InstanceOf(x))
	default:
		return s.inRelation(resolve.InstanceOf(x), q)
	}
	return resolve.Meaning{}
}

func (s *steps) inList(list resolve.Value, q resolve.Query) resolve.Meaning {
	switch element := list.Arg(0); {
	case lexical.Among(q.Name, givesElement):
		return returning(element, element)
	case lexical.Among(q.Name, givesSame):
		return returning(list, element)
	case lexical.Among(q.Name, givesOther):
		return returning(resolve.Value{}, element)
	case q.Name == "inject" || q.Name == "reduce":
		return returning(resolve.Value{}, resolve.Value{}, element)
	}
	return s.inRelation(list.Arg(0), q)
}

func inMap(m resolve.Value, name string) resolve.Meaning {
	switch key, element := m.Arg(0), m.Arg(1); {
	case lexical.Among(name, "[] fetch delete"):
		return returning(element)
	case lexical.Among(name, "values each_value"):
		return returning(resolve.Compose(resolve.List, element), element)
	case lexical.Among(name, "each each_pair select reject merge"):
		return returning(m, key, element)
	case lexical.Among(name, givesOther):
		return returning(resolve.Value{}, key, element)
	}
	return resolve.Meaning{}
}
