package schedule

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/internal/testenv"
)

func TestOnlyTheFetchStepHasTheCredentials(t *testing.T) {
	testenv.EachRuntime(t, toolchain, func(t *testing.T, runtime string) {
		file, temp := filepath.Join(t.TempDir(), "login"), t.TempDir()
		writeFile(t, file, "password in-a-file\r\n")
		t.Setenv("LENT", "in-a-variable")
		t.Setenv("TMPDIR", temp)
		lent, err := runner.ReadCredentials([]string{"LENT"}, []string{".config/login=" + file})
		if err != nil {
			t.Fatal(err)
		}
		const look = `const login = process.env.HOME + "/.config/login";
			const seen = [process.env.LENT, fs.existsSync(login) && fs.readFileSync(login)].join("|");`
		result, got := runJob(t, newTree(t), Options{Runtime: runtime, Credentials: lent}, runner.Job{
			Fetch: script(look + `fs.writeFileSync("fetched", seen); console.error("refused " + seen); process.exit(1)`),
			Index: script(look + `out(fs.readFileSync("fetched") + seen)`),
		})
		if want := "in-a-variable|password in-a-file\n|false"; got != want {
			t.Errorf("the steps saw %q, want %q: %+v", got, want, result)
		}
		if !strings.Contains(result.Detail, "refused ***|") || strings.Contains(result.Detail, "in-a-") {
			t.Errorf("the log is %q", result.Detail)
		}
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%s is left", left[0].Name())
		}
	})
}
