//go:build linux && !headless

package main

import (
	"bufio"
	"cmp"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecotone/app"
)

// asProgram makes the test binary act as the program itself.
const asProgram = "ECOTONE_TEST_AS_PROGRAM"

// otherProgram names a command to test in its place, such as that which runs the Windows program under Wine.
const otherProgram = "ECOTONE_TEST_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		if os.Getenv(asWatched) != "" {
			go watchFrames()
		}
		os.Exit(app.Main(metadata, os.Args[1:]))
	}
	os.Exit(m.Run())
}

// virtualDisplay starts Xvfb, and points DISPLAY at it.
func virtualDisplay(t testing.TB) {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed; make test installs it", tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	background(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

func background(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
}

// desktopWithExample prepares a display and a home, which it returns, with the example's files in it.
func desktopWithExample(t testing.TB) string {
	t.Helper()
	virtualDisplay(t)
	folder := filepath.Join(t.TempDir(), "Mes données 海")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, folder)
	}
	t.Setenv("FYNE_SCALE", "1")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "") // or dialogs would open on the real desktop
	t.Setenv(asProgram, "1")
	if said, err := exec.Command(os.Args[0], "example", "water-masses", folder).CombinedOutput(); err != nil {
		t.Fatalf("cannot write the example: %s", said)
	}
	return folder
}

func programOn(folder string) *exec.Cmd {
	command := cmp.Or(os.Getenv(otherProgram), os.Args[0])
	program := exec.Command(command, filepath.Join(folder, "atlantic-samples.csv"))
	program.Stderr = os.Stderr
	return program
}

func awaitWindow(t testing.TB, title string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); exec.Command("xdotool", "search", "--onlyvisible", "--name", title).Run() != nil; {
		if time.Sleep(10 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("no window opened")
		}
	}
}

// BenchmarkLaunch times the program from its start until its window shows, with the example's table open.
func BenchmarkLaunch(b *testing.B) {
	folder := desktopWithExample(b)
	for b.Loop() {
		program := programOn(folder)
		background(b, program)
		awaitWindow(b, "atlantic-samples")
		b.StopTimer()
		_ = program.Process.Kill()
		_ = program.Wait()
		b.StartTimer()
	}
}

// TestRealWindow opens the example in the real window, clicks Regions and exports the map.
func TestRealWindow(t *testing.T) {
	folder := desktopWithExample(t)
	background(t, programOn(folder))

	// With no way to see the window's state, the steps are repeated until the file is there.
	const steps = "search --onlyvisible --name atlantic-samples windowmove 0 0 windowfocus mousemove 273 42 click 1 " +
		"sleep 1 key --window 0 ctrl+e sleep 2 mousemove 634 611 click 1 sleep 2 key --window 0 Return sleep 1"
	// On Windows the system asks for the file's name, in a window of its own.
	const systemSteps = "search --onlyvisible --name ^Export windowfocus sleep 1 key --window 0 Return sleep 2"
	var img image.Image
	for deadline := time.Now().Add(90 * time.Second); img == nil; time.Sleep(200 * time.Millisecond) {
		output, err := exec.Command("xdotool", strings.Fields(steps)...).CombinedOutput()
		_ = exec.Command("xdotool", strings.Fields(systemSteps)...).Run() // it fails where there is none
		if f, missing := os.Open(filepath.Join(folder, "atlantic-samples-regions.png")); missing == nil {
			img, err = png.Decode(f)
			f.Close()
		}
		if img == nil && time.Now().After(deadline) {
			t.Fatalf("the window exported no decision map: %v %s", err, output)
		}
	}
	r, g, b, _ := img.At(img.Bounds().Dx()/4, img.Bounds().Dy()/2).RGBA()
	if img.Bounds().Dx() != 2067 || r == g && g == b {
		t.Errorf("the export is %v and grey in the middle of its first panel", img.Bounds().Size())
	}
}
