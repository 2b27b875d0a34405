package provision

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// androidEnv names the user's Android SDK, and the folder of Gradle's downloads, which holds Google's libraries.
// Either may be missing. A project's local.properties is not asked, since it could name any folder.
func androidEnv() []string {
	home, _ := os.UserHomeDir()
	usual := filepath.Join(home, "Android", "Sdk")
	switch runtime.GOOS {
	case "darwin":
		usual = filepath.Join(home, "Library", "Android", "sdk")
	case "windows":
		usual = filepath.Join(os.Getenv("LOCALAPPDATA"), "Android", "Sdk")
	}
	sdk, _ := filepath.Abs(cmp.Or(os.Getenv("ANDROID_HOME"), os.Getenv("ANDROID_SDK_ROOT"), usual))
	gradle, _ := filepath.Abs(cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(home, ".gradle")))
	return []string{"ANDROID_HOME=" + sdk, "CG_GRADLE_FILES=" + filepath.Join(gradle, "caches", "modules-2", "files-2.1")}
}
