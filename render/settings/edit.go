package settings

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"acdream/actors/command"

	"github.com/pelletier/go-toml/v2/unstable"
)

// name is a setting's place in the file, in lower case.
type name struct{ heading, key string }

// values is every setting, as Write spells it.
type values map[name]string

func valuesOf(s Settings) (values, error) {
	var source strings.Builder
	if err := Write(&source, s); err != nil {
		return nil, err
	}
	found, err := locate(source.String())
	all := values{}
	for _, v := range found.values {
		all[v.name] = source.String()[v.start:v.end]
	}
	return all, err
}

// edit returns a file with the changes from was to is, and all else as it stood.
func edit(source string, was, is Settings) (string, error) {
	want, err := merge(source, was, is)
	if err != nil {
		return "", err
	}
	source = strictTOML(source)
	if was.Graphics != is.Graphics || was.Sound != is.Sound || was.Chat != is.Chat || !maps.Equal(was.Profiles, is.Profiles) ||
		!maps.Equal(was.Windows, is.Windows) || !maps.Equal(was.Keys, is.Keys) { // older versions lack these headings, and some keys
		source, err = raiseVersion(source)
		if err != nil {
			return "", err
		}
	}
	// A key that one action gives up goes back to the action that has it by default, which takes a second round.
	for range 3 {
		read, errRead := parse(source)
		have, errValues := valuesOf(read)
		if err := errors.Join(errRead, errValues); err != nil || maps.Equal(have, want) {
			return source, err
		}
		both := maps.Clone(have)
		maps.Copy(both, want)
		for _, n := range slices.SortedFunc(maps.Keys(both), func(a, b name) int { return strings.Compare(a.heading+"."+a.key, b.heading+"."+b.key) }) {
			if have[n] == want[n] {
				continue
			}
			source, err = set(source, n, cmp.Or(want[n], noPlace)) // only a window's place or a profile can be taken away
			if err != nil {
				return "", err
			}
		}
	}
	return "", errors.New("it does not read back as it was written")
}

// raiseVersion makes a file that states its version state this build's.
func raiseVersion(source string) (string, error) {
	version := name{key: "version"}
	found, err := locate(source)
	if err != nil || !slices.ContainsFunc(found.values, func(v span) bool { return v.name == version }) {
		return source, err
	}
	return set(source, version, strconv.Itoa(Version))
}

// merge returns what a file should hold: its own values, but for those that changed from was to is.
func merge(source string, was, is Settings) (values, error) {
	stored, err := parse(source)
	if err != nil {
		return nil, err
	}
	// A key has one action, so taking it may change an action that another client chose.
	for row := range command.Keyed() {
		if keys := is.Keys.Of(row.Verb()); !slices.Equal(keys, was.Keys.Of(row.Verb())) {
			stored.Keys = stored.Keys.With(row.Verb(), keys...)
		}
	}
	// An account means nothing without its server.
	if was.Last.Server != is.Last.Server || was.Last.Account != is.Last.Account {
		stored.Last.Server, stored.Last.Account = is.Last.Server, is.Last.Account
	}
	merged, errStored := valuesOf(stored)
	before, errWas := valuesOf(was)
	after, errIs := valuesOf(is)
	if err := errors.Join(errStored, errWas, errIs); err != nil {
		return nil, err
	}
	for n, value := range after {
		if value != before[n] {
			merged[n] = value
		}
	}
	maps.DeleteFunc(merged, func(n name, _ string) bool { return before[n] != "" && after[n] == "" })
	return merged, nil
}

var commentInList = regexp.MustCompile(`#.*\n`)

// set gives a setting its value where it stands, or else adds it to its heading.
func set(source string, n name, value string) (string, error) {
	found, err := locate(source)
	if err != nil {
		return "", err
	}
	stands := false
	for _, v := range slices.Backward(found.values) {
		if v.name != n {
			continue
		}
		spelled := value
		if comments := commentInList.FindAllString(source[v.start:v.end], -1); comments != nil && value[0] == '[' {
			spelled = "[ " + strings.Join(comments, "") + value[1:]
		}
		source, stands = source[:v.start]+spelled+source[v.end:], true
	}
	gap, hasHeading := found.gaps[n.heading]
	switch {
	case stands:
		return source, nil
	case hasHeading:
		return source[:gap.at] + gap.before + n.key + " = " + value + gap.after + source[gap.at:], nil
	}
	return strings.TrimSuffix(source, "\n") + "\n\n[" + n.heading + "]\n" + n.key + " = " + value + "\n", nil
}

// layout says where a file's values stand, and where one more would go under each heading.
type layout struct {
	values []span
	gaps   map[string]gap
}

type span struct {
	name
	start, end int
}

// gap is a place for one more "key = value", with the text that must go round it.
type gap struct {
	at            int
	before, after string
}

// locate uses a second TOML library, since the one that decodes keeps no positions.
func locate(source string) (layout, error) {
	l := layout{gaps: map[string]gap{}}
	var parser unstable.Parser
	parser.Reset([]byte(source))
	heading := ""
	for parser.NextExpression() {
		node := parser.Expression()
		keys, keysEnd := keyOf(node)
		if node.Kind != unstable.KeyValue {
			heading = keys[0]
			l.gaps[heading] = gap{at: lineEnd(source, keysEnd), before: "\n"}
			continue
		}
		v := spanOf(source, heading, node)
		switch value := node.Value(); {
		case value.Kind == unstable.InlineTable: // display = {fov = 70}
			inside := gap{at: v.start + 1}
			for children := value.Children(); children.Next(); {
				l.values, inside.after = append(l.values, spanOf(source, v.key, children.Node())), ", "
			}
			l.gaps[v.key] = inside
		case len(keys) > 1: // display.fov = 70
			l.values, l.gaps[v.heading] = append(l.values, v), gap{at: lineEnd(source, v.end), before: "\n" + v.heading + "."}
		default:
			l.values, l.gaps[heading] = append(l.values, v), gap{at: lineEnd(source, v.end), before: "\n"}
		}
	}
	return l, parser.Error()
}

func spanOf(source, heading string, pair *unstable.Node) span {
	keys, keysEnd := keyOf(pair)
	if len(keys) > 1 {
		heading = keys[0]
	}
	start := len(source) - len(strings.TrimLeft(source[keysEnd:], " \t="))
	return span{name{heading, keys[len(keys)-1]}, start, int(pair.Raw.Offset + pair.Raw.Length)}
}

func keyOf(node *unstable.Node) (parts []string, end int) {
	for key := node.Key(); key.Next(); {
		parts, end = append(parts, strings.ToLower(string(key.Node().Data))), int(key.Node().Raw.Offset+key.Node().Raw.Length)
	}
	return parts, end
}

func lineEnd(source string, from int) int {
	rest, _, _ := strings.Cut(source[from:], "\n")
	return from + len(rest)
}
