package build

import (
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/external/registry"
)

// teamImages are the arguments that name toolchains in a registry.
type teamImages struct {
	Repository string         `arg:"" help:"HOST/NAME of the repository that holds the images."`
	Names      toolchainNames `arg:"" optional:"" name:"toolchain" help:"The toolchains (default: all, but scip-python and swift are pushed only by name)."`
}

func (t *teamImages) open() (*registry.Repo, error) {
	t.Repository = strings.TrimPrefix(t.Repository, "oci://")
	if err := provision.CheckRepository(t.Repository); err != nil {
		return nil, err
	}
	repo, _, err := registry.Open(t.Repository)
	return repo, err
}

type toolchainPush struct {
	teamImages
	Force bool `help:"Replace an image that is there. The registry may then delete the one that a cg.lock names."`
}

func (c *toolchainPush) Run(ctx context.Context, k *kong.Context) error {
	repo, err := c.open()
	if err != nil {
		return err
	}
	engine, err := provision.FindEngine(ctx, "")
	if err != nil {
		return err
	}
	for _, name := range c.Names.or(provision.Defaults()) {
		image, err := provision.NewImage(engine, name)
		if err != nil {
			return err
		}
		there, err := repo.Taken(ctx, image.RemoteTag())
		if err != nil { // the engine may have a better login, and would replace the image
			return err
		}
		if there && !c.Force {
			fmt.Fprintf(k.Stderr, "%s: the registry has the image already\n", name)
		} else {
			fmt.Fprintf(k.Stderr, "%s: building and pushing the image\n", name)
			if err := image.Push(ctx, c.Repository); err != nil {
				return err
			}
		}
		fmt.Fprintf(k.Stdout, "%s:%s\n", c.Repository, image.RemoteTag())
	}
	return nil
}

type toolchainLock struct {
	teamImages
	Root string `default:"." type:"existingdir" placeholder:"DIR" help:"The repository to write cg.lock in."`
}

// Run needs no container engine. It keeps the entries of toolchains that were not named.
func (c *toolchainLock) Run(ctx context.Context, k *kong.Context) error {
	repo, err := c.open()
	if err != nil {
		return err
	}
	lock, err := provision.ReadLock(c.Root)
	if err != nil {
		return err
	}
	if lock == nil {
		lock = &provision.Lock{Toolchains: map[string]provision.LockedImage{}}
	}
	var locked []string
	for _, name := range c.Names.or(provision.Names()) {
		image, err := provision.NewImage(nil, name)
		if err != nil {
			return err
		}
		there, err := repo.Has(ctx, image.RemoteTag())
		if err != nil {
			return err
		}
		if _, pinned := lock.Toolchains[name]; !there && (pinned || len(c.Names) > 0) {
			return fmt.Errorf("%s has no %s image for this version of cg; run `cg toolchain push %[1]s %[2]s`", c.Repository, name)
		} else if !there { // a team pushes only those of its languages
			fmt.Fprintf(k.Stderr, "%s: not in the registry, so not locked\n", name)
			continue
		}
		digest, err := repo.Digest(ctx, image.RemoteTag())
		if err != nil {
			return err
		}
		lock.Toolchains[name] = provision.LockedImage{Image: c.Repository + "@" + digest, Pins: image.Pins}
		locked = append(locked, name+" "+lock.Toolchains[name].Image)
	}
	if len(locked) == 0 {
		return fmt.Errorf("%s has no image for this version of cg; run `cg toolchain push %[1]s`", c.Repository)
	}
	if err := lock.Write(c.Root); err != nil {
		return fmt.Errorf("write %s: %w", provision.LockName, err)
	}
	_, err = fmt.Fprintln(k.Stdout, strings.Join(locked, "\n"))
	return err
}
