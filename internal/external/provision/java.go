package provision

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// oldestJava is the first release that can compile the indexer.
const oldestJava = 17

// withoutMaven ends the version of a host that cannot download the indexer's jars. What
// is installed or indexed there is thus not taken for the same once it can.
const withoutMaven = "-without-maven"

// plainJava clears the variables by which a project's shell hooks can have a JVM load code.
var plainJava = []string{"JAVA_TOOL_OPTIONS=", "JDK_JAVA_OPTIONS=", "_JAVA_OPTIONS=", "JDK_JAVAC_OPTIONS=", "CLASSPATH="}

func probeJava(ctx context.Context, h *Host) error {
	launcher, err := h.UserPath.Find("java")
	if err != nil {
		return fmt.Errorf("%w; install a JDK, version %d or later", err, oldestJava)
	}
	// java.home sees through a version manager's launcher. It comes on standard error.
	cmd := exec.CommandContext(ctx, launcher, "-XshowSettings:properties", "-version")
	cmd.Dir, cmd.Env = neutralDir(), append(append(os.Environ(), h.UserPath.Env()), plainJava...)
	settings, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("run %s: %w\n%s", launcher, err, settings)
	}
	property := func(name string) string {
		_, rest, _ := strings.Cut(string(settings), " "+name+" = ")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSpace(value)
	}
	version, bin := property("java.version"), Path{filepath.Join(property("java.home"), "bin")}
	if release, _ := strconv.Atoi(property("java.specification.version")); release < oldestJava {
		return fmt.Errorf("the Java indexer needs JDK %d or later, and the host has %s; put a newer one first on PATH", oldestJava, version)
	}
	if h.installer, err = bin.Find("javac"); err != nil {
		return fmt.Errorf("the Java in %s has no compiler; install a JDK", bin[0])
	}
	java, err := bin.Find("java")
	h.Version, h.Programs, h.Env = "java"+version, []string{java}, androidEnv()
	if _, noMaven := h.UserPath.Find("mvn"); noMaven != nil {
		h.Version += withoutMaven
	}
	return err
}

// probeKotlin finds what Java needs. Maven is a must, since the compiler is among the jars.
func probeKotlin(ctx context.Context, h *Host) error {
	if err := probeJava(ctx, h); err != nil {
		return err
	}
	if _, err := h.UserPath.Find("mvn"); err != nil {
		return fmt.Errorf("%w; install Maven, which downloads the Kotlin compiler", err)
	}
	return nil
}

func installJava(ctx context.Context, h *Host, dir string) error {
	run := func(program string, args ...string) error {
		_, err := h.output(ctx, dir, plainJava, program, args...)
		return err
	}
	compile := func(classPath string, args ...string) error {
		return run(h.installer, append([]string{"-encoding", "UTF-8", "-proc:none", "-cp", classPath, "-d", "classes"}, args...)...)
	}
	if err := os.Mkdir(filepath.Join(dir, "jars"), 0o755); err != nil {
		return err
	}
	if err := compile(".", "@exports.args", "Indexer.java", "Install.java", "Fetch.java"); err != nil {
		return err
	}
	if mvn, noMaven := h.UserPath.Find("mvn"); noMaven == nil {
		if err := run(h.Programs[0], "-cp", "classes", "Install", mvn); err != nil {
			return err
		}
		sources, _ := fs.Glob(os.DirFS(dir), "*.java") // the pattern is sound
		if err := compile(filepath.Join("jars", "*"), append(sources, "@exports.args")...); err != nil {
			return err
		}
	}
	// With these among the jars, a fetch step's class path needs no separator, which differs between runtimes.
	return run(filepath.Join(filepath.Dir(h.installer), "jar"), "--create", "--file", filepath.Join("jars", "cg.jar"), "-C", "classes", ".")
}
