package stage

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// Key identifies a result by all that it depends on.
type Key [sha256.Size]byte

// Keyed is a field of a specification that says itself what about it counts, as a pipeline does,
// whose defaults are the same whether or not they are spelled out.
type Keyed interface{ Key() string }

// KeyOf returns the key of any value that a specification could hold.
func KeyOf(value any) Key { return newNode(value).key }

func newNode(spec any) *node {
	var e encoder
	e.encode(reflect.ValueOf(&spec).Elem())
	return &node{key: sha256.Sum256(e.text), parents: e.parents}
}

// encoder spells out a value, and gathers the stages in it.
type encoder struct {
	text    []byte
	parents []*node
}

// encode panics on what it cannot spell out, which is a mistake in the type of a specification.
func (e *encoder) encode(v reflect.Value) {
	isReference := v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
	if isReference && v.IsNil() {
		e.word("nil")
		return
	}
	if v.Kind() == reflect.Interface {
		e.word(v.Elem().Type().PkgPath() + " " + v.Elem().Type().String())
		e.encode(v.Elem())
		return
	}
	switch own := v.Interface().(type) {
	case Any:
		e.parent(own.identity())
		return
	case Keyed:
		e.word(own.Key())
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		e.word("at")
		e.encode(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			e.encode(v.Field(i)) // an unexported field panics
		}
	case reflect.Slice, reflect.Array:
		e.word(strconv.Itoa(v.Len()))
		for i := range v.Len() {
			e.encode(v.Index(i))
		}
	case reflect.Map:
		e.encodeMap(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		panic(fmt.Sprintf("stage: a specification cannot hold a %s", v.Type()))
	default:
		e.word(fmt.Sprintf("%#v", v.Interface()))
	}
}

func (e *encoder) encodeMap(v reflect.Value) {
	var entries [][]byte
	for key, value := range v.Seq2() {
		var entry encoder
		entry.encode(key)
		entry.encode(value)
		entries = append(entries, entry.text)
		e.parents = append(e.parents, entry.parents...)
	}
	slices.SortFunc(entries, bytes.Compare)
	e.word(strconv.Itoa(len(entries)))
	e.text = append(e.text, slices.Concat(entries...)...)
}

func (e *encoder) parent(n *node) {
	if n == nil {
		e.word("nil")
		return
	}
	e.word(string(n.key[:]))
	e.parents = append(e.parents, n)
}

// word writes text after its length, so that no two lists of words are spelled alike.
func (e *encoder) word(text string) {
	e.text = strconv.AppendInt(e.text, int64(len(text)), 10)
	e.text = append(e.text, ':')
	e.text = append(e.text, text...)
}
