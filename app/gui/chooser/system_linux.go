package chooser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"fyne.io/fyne/v2/driver"
	"github.com/godbus/dbus/v5"
)

// A Linux desktop shows its dialogs through the XDG portal, on the session's bus. Fyne's own client of that will
// not do: it turns a plus in a file's name into a space, and takes any signal for the answer.
const (
	portalName  = "org.freedesktop.portal.Desktop"
	portalPath  = "/org/freedesktop/portal/desktop"
	fileChooser = "org.freedesktop.portal.FileChooser"
)

// connect opens a connection of its own, whose closing also closes any dialog.
func connect(ctx context.Context) (*dbus.Conn, error) {
	address := os.Getenv("DBUS_SESSION_BUS_ADDRESS")
	if address == "" {
		return nil, errors.New("there is no desktop session")
	}
	return dbus.Connect(address, dbus.WithContext(ctx))
}

// HasSystem reports whether the system has dialogs for files. It may take a while.
func HasSystem(ctx context.Context) bool {
	const choosesFolders = 3 // the first version that does
	bus, err := connect(ctx)
	if err != nil {
		return false
	}
	defer bus.Close()
	var version uint32
	err = bus.Object(portalName, portalPath).StoreProperty(fileChooser+".version", &version)
	return err == nil && version >= choosesFolders
}

// System shows the system's dialog over a window, as Fyne's RunNative gives it, and waits for the path.
// That is empty if the person cancels.
func System(ctx context.Context, window any, r Request) (string, error) {
	bus, err := connect(ctx)
	if err != nil {
		return "", err
	}
	defer bus.Close()
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	err = bus.AddMatchSignal(dbus.WithMatchInterface("org.freedesktop.portal.Request"), dbus.WithMatchMember("Response"))
	if err != nil {
		return "", err
	}
	method, parent := fileChooser+".OpenFile", ""
	if r.Mode == SaveFile {
		method = fileChooser + ".SaveFile"
	}
	if x11, ok := window.(driver.X11WindowContext); ok {
		parent = fmt.Sprintf("x11:%x", x11.WindowHandle)
	}
	var request dbus.ObjectPath
	call := bus.Object(portalName, portalPath).CallWithContext(ctx, method, 0, parent, r.Title, r.portalOptions())
	if err := call.Store(&request); err != nil {
		return "", err
	}
	for signal := range signals { // which ends with the connection
		if signal.Path == request {
			return chosenIn(signal)
		}
	}
	return "", errors.New("the desktop's dialog gave no answer")
}

func (r Request) portalOptions() map[string]any {
	type rule struct {
		IsMIME  uint32
		Pattern string
	}
	type filter struct {
		Name  string
		Rules []rule
	}
	var filters []filter
	for _, t := range r.Types {
		f := filter{Name: t.Name}
		for _, extension := range t.Extensions {
			f.Rules = append(f.Rules, rule{Pattern: "*" + extension}, rule{Pattern: "*" + strings.ToUpper(extension)})
		}
		if f.Rules == nil {
			f.Rules = []rule{{Pattern: "*"}}
		}
		filters = append(filters, f)
	}
	options := map[string]any{"current_folder": append([]byte(r.Folder), 0)}
	if filters != nil {
		options["filters"] = filters
	}
	if r.Mode == SaveFile {
		options["current_name"] = r.Name
	} else {
		options["directory"] = r.Mode == OpenFolder
	}
	return options
}

// chosenIn returns the path in a portal's response, or nothing if the dialog was cancelled or closed.
func chosenIn(response *dbus.Signal) (string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil {
		return "", err
	}
	addresses, _ := results["uris"].Value().([]string)
	if status != 0 || len(addresses) == 0 {
		return "", nil
	}
	return Typed("", addresses[0]), nil
}
