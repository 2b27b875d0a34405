package provision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	// pinnedDotnet is the SDK that toolchains/dotnet installs.
	pinnedDotnet = "10.0.401"
	// oldestDotnet is the first release that can compile the indexer.
	oldestDotnet = 10
)

// plainDotnet spares the need for ICU, and clears the variables by which a project's shell hooks can have .NET load code.
var plainDotnet = []string{"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_STARTUP_HOOKS=", "CORECLR_ENABLE_PROFILING=0"}

// probeDotnet takes the host's newest SDK if that is recent enough, and else the pinned one.
func probeDotnet(ctx context.Context, h *Host) error {
	home, _ := os.UserHomeDir()
	packages, _ := filepath.Abs(cmp.Or(os.Getenv("NUGET_PACKAGES"), filepath.Join(home, ".nuget", "packages")))
	h.Env = []string{"NUGET_PACKAGES=" + packages}

	// The list is in rising order, and each line is like "10.0.100 [/usr/lib/dotnet/sdk]".
	list, _ := h.output(ctx, neutralDir(), plainDotnet, "dotnet", "--list-sdks") // one that fails is passed over
	list = strings.TrimSpace(list)
	version, folder, _ := strings.Cut(strings.TrimSuffix(list[strings.LastIndexByte(list, '\n')+1:], "]"), " [")
	var major int
	if _, err := fmt.Sscanf(version, "%d.", &major); err == nil && major >= oldestDotnet {
		program, err := Path{filepath.Dir(folder)}.Find("dotnet")
		h.Version, h.Programs, h.installer = "dotnet"+version, []string{program}, filepath.Join(folder, version)
		return err
	}
	if err := canUseConda(h); err != nil {
		return fmt.Errorf("the .NET SDK is missing, and so are the means to download it: %w; install version %d or later", err, oldestDotnet)
	}
	h.Version = "dotnet" + pinnedDotnet + "-conda" // installed apart from what was built with the same release of the host
	return nil
}

// canUseConda says what the host lacks to install from conda-forge.
func canUseConda(h *Host) error {
	_, err := h.UserPath.Find("micromamba")
	if err != nil {
		_, err = h.UserPath.Find("python3")
	}
	return err
}

func installDotnet(ctx context.Context, h *Host, dir string) error {
	sdk := h.installer
	if sdk == "" {
		if _, err := h.output(ctx, dir, nil, "sh", "install.sh"); err != nil {
			return err
		}
		sdk = filepath.Join(dir, "sdk", "lib", "dotnet", "sdk", pinnedDotnet)
	}
	for _, assembly := range []string{
		"Roslyn/bincore/Microsoft.CodeAnalysis.dll", "Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll",
		"Sdks/Microsoft.NET.Sdk.Razor/source-generators/Microsoft.CodeAnalysis.Razor.Compiler.dll",
		"Sdks/Microsoft.NET.Sdk.Razor/source-generators/Microsoft.AspNetCore.Razor.Utilities.Shared.dll",
	} {
		data, err := os.ReadFile(filepath.Join(sdk, filepath.FromSlash(assembly)))
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, filepath.Base(assembly)), data, 0o644)); err != nil {
			return err
		}
	}
	root := filepath.Dir(filepath.Dir(sdk))
	major, _, _ := strings.Cut(filepath.Base(sdk), ".")
	packs, _ := filepath.Glob(filepath.Join(root, "packs", "Microsoft.NETCore.App.Ref", major+".*", "ref", "*"))
	if len(packs) == 0 {
		return fmt.Errorf("the SDK in %s has no reference assemblies; install its targeting pack", root)
	}
	program, err := Path{root}.Find("dotnet")
	if err != nil {
		return err
	}
	csc := filepath.Join(sdk, "Roslyn", "bincore", "csc.dll")
	if faults, err := h.output(ctx, dir, plainDotnet, program, csc, "-noconfig", "@csc.args", "-lib:"+packs[0]); err != nil {
		return fmt.Errorf("%w\n%s", err, faults)
	}
	return nil
}
