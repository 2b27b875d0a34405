package swift

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
)

const manifest = `-- Package.swift --
// swift-tools-version:5.10
let package = Package(name: "Kit", targets: [
    .target(name: "Core", dependencies: [.target(name: "Other")], path: "Library/", exclude: ["Old"], swiftSettings: [.define("FAST")]),
    // .target(name: "Gone", path: "Sources/Other"),
    .executableTarget(name: "my-tool", path: "Tools", sources: ["main.swift"]),
    .target(name: computed),
    .testTarget(name: "KitTests"),
])
-- Library/a.swift --
@_exported import struct Other.Thing
-- Library/Old/a.swift --
-- Sources/Other/a.swift --
import Core
-- Tools/main.swift --
import Core
-- Tools/spare.swift --
-- Tests/a.swift --
@testable import my_tool
-- Example/Package.swift --
import PackageDescription
-- Example/Sources/Other/a.swift --
-- Example/Sources/Demo/a.swift --
import Other
-- Example/Sources/Demo/Package.swift --
struct Package {}
`

const xcode = `-- ios/Shop.xcodeproj/project.pbxproj --
// !$*UTF8*$!
{ rootObject = R; objects = {
  R = {isa = PBXProject; mainGroup = G; targets = (T2, T1, T3, T4, ); };
  G = {isa = PBXGroup; children = (G1, S, S2, G, ); sourceTree = "<group>"; };
  G1 /* Shop */ = {isa = PBXGroup; path = "Shop App"; children = (F1, F2, ); sourceTree = "<group>"; };
  F1 = {isa = PBXFileReference; path = a.swift; sourceTree = "<group>"; };
  F2 = {isa = PBXFileReference; path = ../Common/b.swift; sourceTree = SOURCE_ROOT; };
  B1 = {isa = PBXBuildFile; fileRef = F1; }; B2 = {isa = PBXBuildFile; fileRef = F2; };
  P = {isa = PBXSourcesBuildPhase; files = (B1, B2, ); };
  S = {isa = PBXFileSystemSynchronizedRootGroup; path = Widget; exceptions = (E1, E2, ); sourceTree = "<group>"; };
  E1 = {membershipExceptions = (shared.swift, ); target = T1; };
  E2 = {membershipExceptions = (Drafts, ); target = T2; };
  T1 = {isa = PBXNativeTarget; name = Shop; buildPhases = (P, ); buildConfigurationList = L; };
  L = {buildConfigurations = (C, ); };
  C = {buildSettings = {PRODUCT_NAME = "My Shop"; SWIFT_ACTIVE_COMPILATION_CONDITIONS = "$(inherited) BETA"; PATHS = (a, b); }; };
  T2 = {isa = PBXNativeTarget; name = Widget; fileSystemSynchronizedGroups = (S, ); };
  T3 = {isa = PBXNativeTarget; name = "Shop Lite"; buildPhases = (P, ); };
  T4 = {isa = PBXNativeTarget; name = Checks; fileSystemSynchronizedGroups = (S2, ); dependencies = (D, ); };
  S2 = {path = Checks; }; D = {isa = PBXTargetDependency; target = T2; };
}; }
-- ios/Checks/c.swift --
@testable import My_Shop
-- ios/Shop App/a.swift --
-- Common/b.swift --
-- ios/Widget/shared.swift --
-- ios/Widget/w.swift --
-- ios/Widget/Drafts/d.swift --
`

const folders = `-- Broken.xcodeproj/project.pbxproj --
{ objects = (
-- Phone/App.swift --
import Network
@main struct Phone {}
-- Phone/UIKit/Views.swift --
import UIKit
-- Mac/App.swift --
@main struct Mac {}
-- Shared/Model.swift --
struct Model {}
-- Modules/Network/Sources/Client.swift --
-- PhoneTests/a.swift --
@testable import Shop
-- tools/release.swift --
#!/usr/bin/swift
`

func TestTargets(t *testing.T) {
	for archive, want := range map[string]string{
		manifest: `Manifest [Example/Package.swift] needs [] 5.9
Manifest [Package.swift] needs [] 5.10
Other [Example/Sources/Other/a.swift] needs [] SWIFT_PACKAGE
Demo [Example/Sources/Demo/Package.swift Example/Sources/Demo/a.swift] needs [2] SWIFT_PACKAGE
Other [Sources/Other/a.swift] needs [] SWIFT_PACKAGE
Core [Library/a.swift] needs [4] FAST SWIFT_PACKAGE
my_tool [Tools/main.swift] needs [4 5] SWIFT_PACKAGE
KitTests [Tests/a.swift] needs [4 5 6] SWIFT_PACKAGE
excluded [Library/Old/a.swift Tools/spare.swift]`,
		xcode: `My_Shop [Common/b.swift ios/Shop App/a.swift ios/Widget/shared.swift] needs [] BETA
My_Shop [ios/Widget/shared.swift ios/Widget/w.swift] needs []
Checks [ios/Checks/c.swift] needs [1]
ios [ios/Widget/Drafts/d.swift] needs []
excluded []`,
		folders: `Script [tools/release.swift] needs []
Network [Modules/Network/Sources/Client.swift] needs []
Shop [Phone/App.swift Phone/UIKit/Views.swift Shared/Model.swift] needs [1]
PhoneTests [PhoneTests/a.swift] needs [1 2]
Mac [Mac/App.swift] needs []
excluded []`,
	} {
		all := findTargets(sciptest.Tree(t, archive))
		ordered, needs := inOrder(all.list)
		var lines []string
		for i, each := range ordered {
			lines = append(lines, strings.TrimSpace(fmt.Sprintln(each.module, each.files, "needs", needs[i], each.tools+strings.Join(each.defines, " "))))
		}
		if got := strings.Join(append(lines, fmt.Sprint("excluded ", slices.Sorted(maps.Keys(all.excluded)))), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestProjectFilesThatAreNestedTooDeeplyCostNoSource(t *testing.T) {
	const depth = 200_000
	tree := sciptest.Tree(t, "-- Package.swift --\nimport PackageDescription\nlet p = "+strings.Repeat("[", depth)+strings.Repeat("]", depth)+
		"\n-- A.xcodeproj/project.pbxproj --\n{a = "+strings.Repeat("(", depth)+"\n-- Sources/App/a.swift --\n")
	if found := findTargets(tree).of["Sources/App/a.swift"]; found == nil || found.module != "App" {
		t.Errorf("the source is in %v", found)
	}
	if tree.File("A.xcodeproj/project.pbxproj").ManifestFault() == nil {
		t.Error("the project was not refused")
	}
}

func TestAManifestThatIsCutOffIsBroken(t *testing.T) {
	const whole = "import PackageDescription\nlet package = Package(name: \"A\", targets: [\n  .target(name: \"A\", path: \"Lib\"),\n])\n"
	if err := CheckManifest("Package.swift", []byte(whole)); err != nil {
		t.Errorf("the whole one: %v", err)
	}
	if CheckManifest("Package.swift", []byte(strings.TrimSuffix(whole, "])\n"))) == nil {
		t.Error("one without its end passes")
	}
}
