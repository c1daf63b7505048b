package record

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"acdream/content/geom"
)

// Describe returns a record's fields as JSON that is laid out for reading. Keys are
// the fields' names in snake case. Vectors and rotations are arrays, an image's
// pixels are given by their size, and a float that JSON has no number for is a string.
func Describe(r Record) string { return describe(reflect.ValueOf(r), "") }

const describeWidth = 120

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func describe(v reflect.Value, indent string) string {
	kind := v.Kind()
	if kind == reflect.Pointer || kind == reflect.Interface {
		if v.IsNil() {
			return "null"
		}
		return describe(v.Elem(), indent)
	}
	var items []string
	switch v := v.Interface().(type) {
	case fmt.Stringer:
		return quote(v.String())
	case geom.Vec3:
		return describe(reflect.ValueOf(v.Array()), indent)
	case geom.Quat:
		return describe(reflect.ValueOf([]float32{v.W, v.X, v.Y, v.Z}), indent)
	case UV:
		return describe(reflect.ValueOf([]float32{v.U, v.V}), indent)
	}
	switch kind {
	case reflect.Struct:
		for _, f := range reflect.VisibleFields(v.Type()) {
			name, member := strings.ToLower(wordStart.ReplaceAllString(f.Name, "${1}_$2")), v.FieldByIndex(f.Index)
			if name == "data" {
				name, member = "data_bytes", reflect.ValueOf(member.Len())
			}
			if !f.Anonymous {
				items = append(items, quote(name)+": "+describe(member, indent+"  "))
			}
		}
		return enclose("{", items, "}", indent, false)
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			items = append(items, describe(item, indent+"  "))
		}
		return enclose("[", items, "]", indent, v.Type().Elem().Kind() != reflect.Struct)
	case reflect.Float32, reflect.Float64:
		text := strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return quote(text)
		}
		return text
	case reflect.String:
		return quote(v.String())
	}
	return fmt.Sprint(v)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

// enclose puts items on one line if they fit, or else one to a line, or, to fill,
// as many as fit.
func enclose(open string, items []string, shut, indent string, fill bool) string {
	if line := strings.Join(items, ", "); len(indent)+len(line) < describeWidth && !strings.Contains(line, "\n") {
		return open + line + shut
	}
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; fill && last >= 0 && len(lines[last])+len(item) < describeWidth {
			lines[last] += ", " + item
		} else {
			lines = append(lines, indent+"  "+item)
		}
	}
	return open + "\n" + strings.Join(lines, ",\n") + "\n" + indent + shut
}
