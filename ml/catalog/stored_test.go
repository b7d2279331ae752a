package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

// storedForm describes how a type is stored, in words that no renaming in Go changes.
type storedForm struct {
	keys     []string // the path to each stored value, and its type
	untagged []string // the fields that are stored under their names in Go
}

func formOf(v any) storedForm {
	var form storedForm
	form.add("", reflect.TypeOf(v), nil)
	slices.Sort(form.keys)
	return form
}

// add describes what is stored at a path, within the given structs.
func (f *storedForm) add(path string, t reflect.Type, within []reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer:
		f.add(path, t.Elem(), within)
	case reflect.Slice:
		f.add(path+"[]", t.Elem(), within)
	case reflect.Array:
		f.add(fmt.Sprintf("%s[%d]", path, t.Len()), t.Elem(), within)
	case reflect.Map:
		f.add(fmt.Sprintf("%s[%s]", path, t.Key().Kind()), t.Elem(), within)
	case reflect.Struct:
		if slices.Contains(within, t) {
			f.keys = append(f.keys, path+" recursive")
			return
		}
		f.addFields(path, t, append(within, t))
	default:
		f.keys = append(f.keys, path+" "+t.Kind().String())
	}
}

// addFields describes a struct. One that is stored as a list has positions in place of keys.
func (f *storedForm) addFields(path string, t reflect.Type, within []reflect.Type) {
	marker, _ := t.FieldByName("_")
	isList := marker.Tag.Get("cbor") == ",toarray"
	position := 0
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("cbor"), ",")
		if key == "-" || !field.IsExported() && !field.Anonymous {
			continue
		}
		if isList {
			key = fmt.Sprintf("%d:%s", position, field.Name)
			position++
		}
		if key == "" {
			f.untagged = append(f.untagged, t.String()+"."+field.Name)
		}
		f.add(path+"."+key, field.Type, within)
	}
}

// storedForms returns the form of a pipeline, and of every kind's state.
func storedForms() map[string]storedForm {
	forms := map[string]storedForm{"pipeline": formOf(storedPipeline{})}
	for _, k := range kinds.Steps {
		forms["step "+k.Name] = formOf(k.Blank())
	}
	for _, k := range kinds.Models {
		forms["model "+k.Name] = formOf(k.Blank())
	}
	return forms
}

func TestEveryStoredFieldHasAKey(t *testing.T) {
	for name, form := range storedForms() {
		for _, field := range form.untagged {
			t.Errorf(`%s stores %s with no key: tag it cbor:"Key", or cbor:"-" to leave it out`, name, field)
		}
	}
}

// The file has a paragraph for each released kind: its name, and then its keys.
func TestReleasedKindsKeepTheirKeys(t *testing.T) {
	forms := storedForms()
	released := strings.ReplaceAll(mltest.Read("testdata/stored-keys.txt"), "\r\n", "\n")
	for paragraph := range strings.SplitSeq(strings.TrimSpace(released), "\n\n") {
		name, want, _ := strings.Cut(paragraph, "\n")
		if got := strings.Join(forms[name].keys, "\n"); got != want {
			t.Errorf("%s now stores\n%s\nbut saved studies hold\n%s", name, got, want)
		}
	}
}

func TestStoredFormFindsNestedFieldsWithNoKey(t *testing.T) {
	type inner struct {
		Renamed float64 `cbor:"Old"`
		Bare    int     `cbor:",omitempty"`
		Skipped int     `cbor:"-"`
	}
	form := formOf(&struct {
		Parts []*inner `cbor:"Parts"`
	}{})
	if !slices.Equal(form.untagged, []string{"catalog.inner.Bare"}) ||
		!slices.Contains(form.keys, ".Parts[].Old float64") {
		t.Errorf("got %+v", form)
	}
}
