package provision

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/external/proc"
)

// runWithCA starts each step of a Containerfile that downloads. It is all that they use of
// BuildKit, and no last stage has it.
const runWithCA = "RUN --mount=type=secret,id=ca"

// build makes an image of dir and its Containerfile.
func (e *Engine) build(ctx context.Context, dir, tag, base string) error {
	network := Network()
	if !e.Podman && network == "bridge" {
		network = "default"
	}
	if !e.Podman && !e.hasBuildKit(ctx, network) {
		return e.buildClassic(ctx, dir, tag, buildSettings(network, base))
	}
	flags := buildSettings(network, base)
	if ca := ExtraCA(); ca != "" {
		flags = append(flags, "--secret", "id=ca,src="+ca)
	}
	return withBuildKit("1", e.buildCommand(dir, filepath.Join(dir, "Containerfile"), tag, flags)).Run(ctx)
}

// hasBuildKit reports whether Docker's usual builder can build on the network. It takes no named
// one, and since Docker 23 it is a plugin, which Ubuntu and Homebrew install only on request.
func (e *Engine) hasBuildKit(ctx context.Context, network string) bool {
	return slices.Contains([]string{"default", "none", "host"}, network) &&
		withBuildKit("1", e.Command("build", "--help")).Run(ctx) == nil
}

// buildClassic uses Docker's older builder. That mounts no secret, so the stages
// that download copy the certificates from an image that holds nothing else.
func (e *Engine) buildClassic(ctx context.Context, dir, tag string, flags []string) error {
	recipe, err := os.ReadFile(filepath.Join(dir, "Containerfile"))
	if err != nil {
		return err
	}
	aside := dir + ".classic" // a stage may copy all of dir
	if err := os.MkdirAll(aside, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	write := func(name, text string) error { return os.WriteFile(filepath.Join(aside, name), []byte(text), 0o644) }
	file, run := filepath.Join(aside, "Containerfile"), "RUN"
	if ca := ExtraCA(); ca != "" {
		holder := "localhost/cg-ca:" + strings.ToLower(rand.Text())
		pem, err := os.ReadFile(ca)
		if err := errors.Join(err, write("ca", string(pem)), write("Containerfile", "FROM scratch\nCOPY ca /\n")); err != nil {
			return err
		}
		if err := withBuildKit("0", e.buildCommand(aside, file, holder, nil)).Run(ctx); err != nil {
			return err
		}
		defer func() { _ = e.Command("rmi", holder).Run(context.WithoutCancel(ctx)) }() // should it stay, it does no harm
		run = "COPY --from=" + holder + " /ca /run/secrets/ca\nRUN"
	}
	if err := write("Containerfile", strings.ReplaceAll(string(recipe), runWithCA, run)); err != nil {
		return err
	}
	return withBuildKit("0", e.buildCommand(dir, file, tag, flags)).Run(ctx)
}

func (e *Engine) buildCommand(dir, file, tag string, flags []string) proc.Cmd {
	return e.Command(slices.Concat([]string{"build", "--force-rm", "--tag", tag, "--file", file}, flags, []string{dir})...)
}

func withBuildKit(value string, c proc.Cmd) proc.Cmd {
	c.Env = append(c.Env, "DOCKER_BUILDKIT="+value)
	return c
}

// buildSettings turns the user's settings into flags. Proxies and mirrors go by
// name alone, because their values may hold passwords.
func buildSettings(network, base string) []string {
	flags := []string{"--network", network}
	if base != "" {
		flags = append(flags, "--build-arg", "BASE="+base)
	}
	for _, setting := range append(NetworkEnv(), Inherit("CG_CONDA_CHANNEL", "PIP_INDEX_URL")...) {
		name, _, _ := strings.Cut(setting, "=")
		flags = append(flags, "--build-arg", name)
	}
	return append(flags, strings.Fields(os.Getenv("CG_BUILD_FLAGS"))...)
}
