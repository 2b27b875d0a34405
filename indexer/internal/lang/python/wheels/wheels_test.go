package wheels

import (
	"archive/zip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/codegraph/indexer/internal/lang/python/locks"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/internal/external/pypi/pypitest"
)

type files = map[string]string

// A world is an index with a store.
type world struct {
	*testing.T
	pypitest.Index
	server  *httptest.Server
	store   string
	target  locks.Target
	noParts bool
	sent    atomic.Int64
}

type counter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counter) Write(data []byte) (int, error) {
	c.sent.Add(int64(len(data)))
	return c.ResponseWriter.Write(data)
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, Index: pypitest.Index{}, store: t.TempDir(), target: locks.Target{OS: "linux", Arch: "amd64"}}
	w.server = httptest.NewServer(http.HandlerFunc(func(to http.ResponseWriter, r *http.Request) {
		if w.noParts {
			r.Header.Del("Range")
		}
		if strings.Contains(r.URL.Path, "dropped") {
			panic(http.ErrAbortHandler)
		}
		if content, ok := w.Index[r.URL.Path]; ok {
			http.ServeContent(counter{to, &w.sent}, r, "", time.Time{}, strings.NewReader(content))
		} else {
			http.NotFound(to, r)
		}
	}))
	t.Cleanup(w.server.Close)
	t.Setenv("PIP_INDEX_URL", w.server.URL+"/simple")
	t.Setenv("PIP_EXTRA_INDEX_URL", " ")
	return w
}

// want supplies a site, and checks the modules in it and the start of each line of the error.
func (w *world) want(requirements, imports, modules string, failures ...string) {
	w.Helper()
	required, _, _ := locks.ParseRequirements("requirements.txt", []byte(strings.ReplaceAll(requirements, ", ", "\n")))
	job := w.TempDir()
	err := Supplier{w.target, []Site{{Folder: "site", Pins: locks.Pins(required), Imports: strings.Fields(imports)}}}.
		Supply(w.Context(), runner.Supply{Job: job, Store: w.store, Online: true, Home: job})
	var found []string
	_ = fs.WalkDir(os.DirFS(job), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && entry.Name() != "METADATA" {
			found = append(found, strings.TrimPrefix(name, "site/"))
		}
		return nil
	})
	if got := strings.Join(found, " "); got != modules {
		w.Errorf("the site has %q, want %q", got, modules)
	}
	var lines []string
	if err != nil {
		lines = strings.Split(err.Error(), "\n")
	}
	if len(lines) != len(failures) {
		w.Fatalf("got %q, want %q", lines, failures)
	}
	for i, failure := range failures {
		if !strings.HasPrefix(lines[i], failure) {
			w.Errorf("got %q, want %q", lines[i], failure)
		}
	}
}

func TestOnlyWhatImportsLeadToIsTaken(t *testing.T) {
	w := newWorld(t)
	w.AddWheel("web-1.0-py3-none-any.whl", files{
		"web/__init__.py": "", "web/logo.png": "", "web.pth": "", "../outside.py": "", "web-1.0.data/purelib/moved.py": "",
		"web-1.0.dist-info/METADATA": "Requires-Dist: core\r\nRequires-Dist: loose (>=2.0)\r\nRequires-Dist: absent>=1\r\nRequires-Dist: lint; extra == 'dev'\r\n",
	})
	w.AddWheel("core-1-py3-none-any.whl", files{"core.pyi": ""})
	w.AddWheel("loose-2.0.0-py3-none-any.whl", files{"lowest.py": ""})
	w.AddWheel("loose-3.0.0-py3-none-any.whl", files{"newest.py": ""})
	w.AddWheel("lint-1-py3-none-any.whl", files{"lint.py": ""})
	w.AddWheel("pillow-1-py3-none-any.whl", files{"PIL/__init__.py": ""})
	w.Add("web_server-1.tar.gz", "")
	const pins = "web==1, core==1, lint==1, pillow==1, web-server==1"
	w.want(pins, "web", "core.pyi lowest.py moved.py web/__init__.py")
	if entries, _ := filepath.Glob(filepath.Join(w.store, "*.zip")); len(entries) != 3 {
		t.Errorf("downloaded %v", entries)
	}
	w.want(pins, "PIL", "PIL/__init__.py")
	w.server.Close()
	w.want(pins, "PIL", "PIL/__init__.py")
}

func TestTheTargetChoosesTheWheel(t *testing.T) {
	w := newWorld(t)
	for tag, module := range map[string]string{
		"cp39-cp39-manylinux1_x86_64": "old", "cp313-cp313-manylinux1_x86_64": "intel", "cp313-cp313-musllinux_1_1_x86_64": "musl",
		"cp313-cp313-manylinux2014_aarch64": "arm", "cp313-cp313-macosx_11_0_arm64": "mac", "cp313-cp313-win_amd64": "win",
	} {
		w.AddWheel("fast-1-"+tag+".whl", files{module + ".py": ""})
	}
	for target, want := range map[[2]string]string{
		{"linux", "amd64"}: "intel.py", {"linux", "arm64"}: "arm.py", {"darwin", "amd64"}: "mac.py", {"windows", "amd64"}: "win.py",
	} {
		w.target = locks.Target{OS: target[0], Arch: target[1]}
		w.want("fast==1", "fast", want)
	}
}

func TestFailuresAreNamedAndNotKept(t *testing.T) {
	w := newWorld(t)
	w.AddWheel("good-1-py3-none-any.whl", files{"good.py": ""})
	w.Add("source-1.tar.gz", "")
	w.Add("junk-1-py3-none-any.whl", "no archive")
	w.AddWheel("other-1-py3-none-any.whl", files{"other.py": ""})
	sum := w.AddWheel("torn-1-py3-none-any.whl", files{"torn.py": ""})
	whole := w.Index["/files/torn-1-py3-none-any.whl"]
	w.Index["/files/torn-1-py3-none-any.whl"] = whole[:20]
	torn := "torn==1 --hash=sha256:" + sum
	w.want("good==1, source==1, junk==1, gone==1, other==1 --hash=sha256:"+sum+", "+torn, "good source junk gone other torn", "good.py",
		"torn 1: it is damaged", "junk 1: its wheel is damaged", "other 1: none of its wheels", "gone 1: the index does not have it")

	w.Index["/files/torn-1-py3-none-any.whl"] = whole
	entries, _ := filepath.Glob(filepath.Join(w.store, "*"))
	if len(entries) != 1 || os.Truncate(entries[0], 10) != nil {
		t.Fatalf("the store has %q", entries)
	}
	w.want("good==1, "+torn, "good torn", "good.py torn.py")

	w.server.Close()
	w.want("good==1, source==1, junk==1", "good source junk", "good.py", "junk 1, source 1: 127.0.0.1:")
}

func TestADroppedConnectionCostsOnePackage(t *testing.T) {
	w := newWorld(t)
	w.AddWheel("pillow-1-py3-none-any.whl", files{"PIL.py": ""})
	w.want("dropped==1, pillow==1", "dropped PIL", "PIL.py", "dropped 1: 127.0.0.1:")
}

func TestOfAHugeWheelOnlyTheSourceIsDownloaded(t *testing.T) {
	w := newWorld(t)
	const size = 70 << 20
	sum := w.AddWheel("gpu-1-py3-none-any.whl", files{"gpu/a.py": "a = 1", "gpu/kernels.so": strings.Repeat("x", size), "gpu/z.py": "z = 1"})
	w.AddWheel("net-1-py3-none-any.whl", files{"net.py": "", "net-1.dist-info/METADATA": "Requires-Dist: gpu\n"})
	pins := "net==1, gpu==1 --hash=sha256:" + sum
	w.want(pins, "net", "gpu/a.py gpu/kernels.so gpu/z.py net.py")
	if sent := w.sent.Load(); sent > size/3 {
		t.Errorf("%d bytes were sent", sent)
	}
	w.server.Close()

	index := w.Index
	w = newWorld(t)
	w.Index, w.noParts = index, true
	w.want(pins, "net", "net.py")
	w.want(pins, "gpu", "gpu/a.py gpu/kernels.so gpu/z.py")
}

func TestPackedBytesCountTowardsTheLimit(t *testing.T) {
	wheel := &zip.Reader{File: []*zip.File{{FileHeader: zip.FileHeader{Name: "a.py", CompressedSize64: largestSource + 1}}}}
	if err := copySource(io.Discard, wheel); err == nil || !strings.Contains(err.Error(), "larger than 1 GiB") {
		t.Errorf("got %v", err)
	}
}

func TestAWholeSiteIsUnpackedOnceUnlessItIsDamaged(t *testing.T) {
	w := newWorld(t)
	w.AddWheel("kit-1-py3-none-any.whl", files{"kit.py": "whole"})
	supply := func() string {
		job := t.TempDir()
		sites := []Site{{Folder: "site", Pins: []locks.Pin{{Name: "kit", Version: "1"}}, Imports: []string{"kit"}}}
		err := Supplier{w.target, sites}.Supply(t.Context(), runner.Supply{Job: job, Store: w.store, Online: true, Linkable: true, Home: job})
		file, _ := filepath.EvalSymlinks(filepath.Join(job, "site", "kit.py"))
		if text, _ := os.ReadFile(file); err != nil || string(text) != "whole" {
			t.Fatalf("the site has %q: %v", text, err)
		}
		return file
	}
	first := supply()
	if second := supply(); second != first {
		t.Errorf("it was unpacked to %s and to %s", first, second)
	}
	if err := os.WriteFile(first, []byte("half"), 0o644); err != nil {
		t.Fatal(err)
	}
	supply()
}
