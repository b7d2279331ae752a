package chooser

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"

	"ecotone/ml/mltest"
)

// privateBus starts a bus that has no services, and makes it the session's.
func privateBus(t *testing.T) *dbus.Conn {
	t.Helper()
	if _, err := exec.LookPath("dbus-daemon"); err != nil {
		t.Skip("needs dbus-daemon")
	}
	folder := t.TempDir()
	config := `<busconfig><type>session</type><listen>unix:dir=` + folder + `</listen><policy context="default">` +
		`<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
	file := filepath.Join(folder, "bus.conf")
	if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--config-file", file, "--print-address")
	printed := bufio.NewReader(mltest.Must(daemon.StdoutPipe()))
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(mltest.Must(printed.ReadString('\n'))))
	return mltest.Must(connect(t.Context()))
}

// portal answers a request to open with a file, and closes one to save. It answers even before its call returns.
type portal struct {
	bus     *dbus.Conn
	options chan map[string]dbus.Variant
}

func (p portal) respond(status uint32, results map[string]any) (dbus.ObjectPath, *dbus.Error) {
	const request, response = portalPath + "/request/1/t", "org.freedesktop.portal.Request.Response"
	_ = p.bus.Emit(request+"other", response, uint32(0), map[string]any{"uris": []string{"file:///another"}})
	_ = p.bus.Emit(request, response, status, results)
	return request, nil
}

func (p portal) OpenFile(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	p.options <- options
	return p.respond(0, map[string]any{"uris": []string{"file:///data/%C3%A9t%C3%A9%20+3.nc"}})
}

func (p portal) SaveFile(_, _ string, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	return p.respond(2, map[string]any{})
}

func TestThePortalIsAskedAndUnderstood(t *testing.T) {
	p := portal{bus: privateBus(t), options: make(chan map[string]dbus.Variant, 1)}
	if HasSystem(t.Context()) {
		t.Fatal("a bus with no portal has dialogs")
	}
	mltest.Must(p.bus.RequestName(portalName, 0))
	mltest.Must(prop.Export(p.bus, portalPath, prop.Map{fileChooser: {"version": {Value: uint32(3)}}}))
	if err := p.bus.Export(p, portalPath, fileChooser); err != nil || !HasSystem(t.Context()) {
		t.Fatal("the portal is not found", err)
	}
	r := Request{Folder: "/data", Types: []Type{{"Grids", []string{".nc"}}, AnyFile}}
	if path, err := System(t.Context(), nil, r); path != "/data/été +3.nc" {
		t.Errorf("got %q, %v", path, err)
	}
	if folder := (<-p.options)["current_folder"].Value(); !reflect.DeepEqual(folder, []byte("/data\x00")) {
		t.Errorf("the dialog starts in %q", folder)
	}
	for name, want := range map[string]string{"filters": "a(sa(us))", "current_folder": "ay", "directory": "b"} {
		if got := dbus.SignatureOf(r.portalOptions()[name]).String(); got != want {
			t.Errorf("%s is sent as %s, and the portal takes %s", name, got, want)
		}
	}
	if path, err := System(t.Context(), nil, Request{Mode: SaveFile}); path != "" || err != nil {
		t.Errorf("a dialog that was closed gives %q, %v", path, err)
	}
}
