//go:build cgo && !sqlite_omit_load_extension

package embedding

import (
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// Supported reports whether this build can load a model.
const Supported = true

// A session is a network in ONNX Runtime.
type session struct {
	network *ort.DynamicAdvancedSession
	inputs  []string
}

// newSession is called under the lock of [opened].
func newSession(library, weights string) (*session, error) {
	if !ort.IsInitialized() {
		ort.SetSharedLibraryPath(library)
		if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
			return nil, fmt.Errorf("load ONNX Runtime %s or later: %w", RuntimeVersion, err)
		}
		if err := ort.DisableTelemetry(); err != nil {
			return nil, err
		}
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	// Asking for the names loads the network too, and need not optimise it.
	if err := errors.Join(options.SetIntraOpNumThreads(1), options.SetInterOpNumThreads(1),
		options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll)); err != nil {
		return nil, err
	}
	inputs, outputs, err := ort.GetInputOutputInfoWithOptions(weights, options)
	if err != nil {
		return nil, fmt.Errorf("its weights are no sound ONNX file: %w", err)
	}
	if len(outputs) == 0 {
		return nil, errors.New("its network has no output")
	}
	s := new(session)
	for _, input := range inputs {
		s.inputs = append(s.inputs, input.Name)
	}
	if err := options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelEnableAll); err != nil {
		return nil, err
	}
	s.network, err = ort.NewDynamicAdvancedSession(weights, s.inputs, []string{outputs[0].Name}, options)
	return s, err
}

// run returns the network's first output.
func (s *session) run(ids, segments []int64) (out []float32, shape []int64, err error) {
	known := map[string][]int64{"input_ids": ids, "token_type_ids": segments, "attention_mask": slices.Repeat([]int64{1}, len(ids))}
	inputs, outputs := make([]ort.Value, 0, len(s.inputs)), []ort.Value{nil}
	defer func() {
		for _, value := range append(inputs, outputs...) {
			if value != nil {
				err = errors.Join(err, value.Destroy())
			}
		}
	}()
	for _, name := range s.inputs {
		if known[name] == nil {
			return nil, nil, fmt.Errorf("its network wants the input %q, which a text model does not have", name)
		}
		tensor, err := ort.NewTensor(ort.NewShape(1, int64(len(ids))), known[name])
		if err != nil {
			return nil, nil, err
		}
		inputs = append(inputs, tensor)
	}
	if err := s.network.Run(inputs, outputs); err != nil {
		return nil, nil, err
	}
	tensor, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return nil, nil, errors.New("its network does not give 32-bit floats")
	}
	return slices.Clone(tensor.GetData()), tensor.GetShape(), nil
}
