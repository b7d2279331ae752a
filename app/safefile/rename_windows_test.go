package safefile

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"ecotone/ml/mltest"
)

// hold opens a file as another program might, and returns the function that closes it.
func hold(path string, sharing uint32) func() {
	name := windows.StringToUTF16Ptr(path)
	handle := mltest.Must(windows.CreateFile(name, windows.GENERIC_READ, sharing, nil, windows.OPEN_EXISTING, 0, 0))
	return func() { _ = windows.CloseHandle(handle) }
}

func TestAFileThatIsOpenElsewhereIsNamedAndKept(t *testing.T) {
	const asASpreadsheet, asAViewer = windows.FILE_SHARE_READ, windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE
	for _, sharing := range []uint32{asASpreadsheet, asAViewer} {
		folder := t.TempDir()
		path := mltest.Write(t, folder, "scores.csv", "old")
		release := hold(path, sharing)
		mltest.Refused(t, Write(path, writing("new", nil)), "scores.csv", "open in another program")
		release()
		if files := mltest.Must(os.ReadDir(folder)); len(files) != 1 || mltest.Read(path) != "old" {
			t.Errorf("the folder has %v", files)
		}
	}
}

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	path := mltest.Write(t, t.TempDir(), "scores.csv", "old")
	time.AfterFunc(50*time.Millisecond, hold(path, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE))
	mltest.OK(t, Write(path, writing("new", nil)))
	mltest.Holds(t, mltest.Read(path), "new")
}

func TestALongPathIsReplaced(t *testing.T) {
	folder := t.TempDir() + strings.Repeat(`\données de l'été`, 20)
	mltest.OK(t, os.MkdirAll(folder, 0o777))
	path := mltest.Write(t, folder, "scores.csv", "old")
	mltest.OK(t, Write(path, writing("new", nil)))
	mltest.Holds(t, mltest.Read(path), "new")
}
