package catalog

import (
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"

	"ecotone/ml"
)

// maxClasses bounds the memory that a damaged count of classes can claim.
const maxClasses = 1 << 16

// storedPipeline is the CBOR form of a fitted pipeline.
type storedPipeline struct {
	Features []string     `cbor:"Features"`
	Classes  int          `cbor:"Classes"`
	Steps    []storedPart `cbor:"Steps"`
	Model    storedPart   `cbor:"Model"`
}

type storedPart struct {
	Kind    string          `cbor:"Kind"`
	Columns []string        `cbor:"Columns,omitempty"`
	Values  ml.Values       `cbor:"Values"`
	State   cbor.RawMessage `cbor:"State"` // the tagged fields of the transformer or classifier
}

// Encode returns v as CBOR (RFC 8949), with the same bytes for the same value.
func Encode(v any) ([]byte, error) {
	mode, err := cbor.EncOptions{Sort: cbor.SortCoreDeterministic}.EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(v)
}

// Decode reads what Encode wrote.
func Decode(data []byte, v any) error {
	mode, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, IntDec: cbor.IntDecConvertSignedOrFail, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, v)
}

// Marshal stores a fitted pipeline, with every number exact.
func Marshal(f *ml.Fitted) ([]byte, error) {
	stored := storedPipeline{Features: f.Schema.Names(), Classes: f.Classes}
	for _, s := range f.Steps {
		state, err := Encode(s.Transformer)
		if err != nil {
			return nil, err
		}
		stored.Steps = append(stored.Steps, storedPart{Kind: s.Kind.Name, Columns: s.Columns, Values: s.Values, State: state})
	}
	state, err := Encode(f.Classifier)
	if err != nil {
		return nil, err
	}
	stored.Model = storedPart{Kind: f.Model.Kind.Name, Values: f.Model.Values, State: state}
	return Encode(stored)
}

// Unmarshal restores what Marshal stored, and checks that its parts fit together.
func (c Catalog) Unmarshal(data []byte) (*ml.Fitted, error) {
	var stored storedPipeline
	if err := Decode(data, &stored); err != nil {
		return nil, err
	}
	if len(stored.Features) == 0 || stored.Classes < 2 || stored.Classes > maxClasses {
		return nil, fmt.Errorf("a pipeline cannot have %d features and %d classes", len(stored.Features), stored.Classes)
	}
	f := &ml.Fitted{Chain: ml.Chain{Schema: ml.Numbers(stored.Features...)}, Classes: stored.Classes}
	for _, part := range stored.Steps {
		kind, err := c.Step(part.Kind)
		if err != nil {
			return nil, err
		}
		s := ml.FittedStep{Step: ml.Step{Kind: kind, Columns: part.Columns}, Transformer: kind.Blank()}
		if s.Values, err = part.decode(&kind.Declaration, s.Transformer); err != nil {
			return nil, err
		}
		if err := s.Restore(len(f.Names())); err != nil {
			return nil, err
		}
		f.Steps = append(f.Steps, s)
	}
	kind, err := c.Model(stored.Model.Kind)
	if err != nil {
		return nil, err
	}
	f.Model.Kind, f.Classifier = kind, kind.Blank()
	if f.Model.Values, err = stored.Model.decode(&kind.Declaration, f.Classifier); err != nil {
		return nil, err
	}
	if err := f.Classifier.Restore(len(f.Names()), f.Classes); err != nil {
		return nil, err
	}
	return f, nil
}

func (p storedPart) decode(decl *ml.Declaration, state any) (ml.Values, error) {
	if err := Decode(p.State, state); err != nil {
		return nil, err
	}
	return decl.Resolve(p.Values)
}
