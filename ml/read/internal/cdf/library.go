package cdf

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"

	"ecotone/ml/parallel"
)

// ErrNoLibrary says how to install libnetcdf on this system.
var ErrNoLibrary = errors.New("NetCDF files need the netCDF library, which was not found; " + installing(runtime.GOOS))

// installing says how to get the library on a system.
func installing(system string) string {
	switch system {
	case "windows":
		return "run the 64-bit netCDF-C installer from Unidata, at downloads.unidata.ucar.edu/netcdf-c"
	case "darwin":
		return "install it with `brew install netcdf`"
	}
	return "install it with `sudo apt install libnetcdf-dev` on Debian or Ubuntu, or `sudo dnf install netcdf` on Fedora"
}

// library holds the functions of netcdf.h that are used. A size_t is a uintptr.
type library struct {
	open         func(path string, mode int32, id *int32) int32
	close        func(id int32) int32
	strerror     func(status int32) string
	inqNvars     func(id int32, n *int32) int32
	inqDim       func(id, dim int32, name *byte, length *uintptr) int32
	inqVarndims  func(id, v int32, n *int32) int32
	inqVar       func(id, v int32, name *byte, kind, dims, dimIDs, attributes *int32) int32
	inqAtt       func(id, v int32, name string, kind *int32, length *uintptr) int32
	inqAttname   func(id, v, index int32, name *byte) int32
	inqChunking  func(id, v int32, storage *int32, chunk *uintptr) int32
	setCache     func(id, v int32, bytes, slots uintptr, preemption float32) int32
	getAttText   func(id, v int32, name string, text *byte) int32
	getAttString func(id, v int32, name string, text **byte) int32
	freeString   func(n uintptr, text **byte) int32
	getAttDouble func(id, v int32, name string, values *float64) int32
	getVarText   func(id, v int32, text *byte) int32
	getVarString func(id, v int32, text **byte) int32
	getVara      func(id, v int32, start, count *uintptr, values *float64) int32
}

var (
	// nc is only touched through call.
	nc *library
	// The library is not thread-safe, and HDF5 keeps its settings by thread,
	// so one thread makes every call.
	calls = sync.OnceValue(func() chan<- func() {
		queue := make(chan func())
		go func() {
			runtime.LockOSThread()
			for f := range queue {
				f()
			}
		}()
		return queue
	})
)

// call runs f on the library's thread, and first loads the library if need be.
func call(f func() error) error {
	done := make(chan error)
	calls() <- func() {
		done <- parallel.Guard(func() (err error) {
			if nc == nil {
				if nc, err = load(libraryNames()); err != nil {
					return err
				}
			}
			return f()
		})
	}
	return <-done
}

// load binds the first of the named libraries that opens.
func load(names []string) (*library, error) {
	for _, name := range names {
		handle, err := openLibrary(name)
		if err != nil {
			continue
		}
		l := new(library)
		for symbol, f := range map[string]any{
			"nc_open": &l.open, "nc_close": &l.close, "nc_strerror": &l.strerror,
			"nc_inq_nvars": &l.inqNvars, "nc_inq_dim": &l.inqDim, "nc_inq_varndims": &l.inqVarndims,
			"nc_inq_var": &l.inqVar, "nc_inq_att": &l.inqAtt,
			"nc_get_att_text": &l.getAttText, "nc_get_att_string": &l.getAttString, "nc_free_string": &l.freeString,
			"nc_get_att_double": &l.getAttDouble, "nc_get_var_text": &l.getVarText, "nc_get_vara_double": &l.getVara,
			"nc_get_var_string": &l.getVarString, "nc_inq_attname": &l.inqAttname,
			"nc_inq_var_chunking": &l.inqChunking, "nc_set_var_chunk_cache": &l.setCache,
		} {
			purego.RegisterLibFunc(f, handle, symbol)
		}
		return l, nil
	}
	return nil, ErrNoLibrary
}

// check turns a status into an error.
func check(status int32) error {
	if status == 0 {
		return nil
	}
	return fmt.Errorf("the NetCDF file cannot be read, and may be damaged or truncated (%s)", nc.strerror(status))
}
