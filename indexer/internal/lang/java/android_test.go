package java

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
)

func TestEachResourceGoesToTheClassThatItsFileMeans(t *testing.T) {
	tree := sciptest.Tree(t, `
-- app/build.gradle.kts --
android {
  namespace = "shop"
  defaultConfig { buildConfigField("String", "HOST", "\"a\"") }
}
-- app/src/main/kotlin/shop/Main.kt --
package shop;
val all = listOf(R.string.title, android.R.id.home, lib.ui.R.styleable.Chip, R.unknown.x, USER.id.x)
-- app/src/main/kotlin/shop/cart/Cart.kt --
package shop.cart
import shop.R
import lib.ui.R as UiR
val all = listOf(R.layout.cart, UiR.styleable.Chip_color)
-- server/build.gradle --
-- server/src/main/java/server/Api.java --
package server;
class Api { Object o = R.string.reply; }
`)
	sources := androidSources(tree, findBuilds(tree), []string{"app", "server"})
	if got, want := slices.Sorted(maps.Keys(sources)), []string{"lib/ui/R.java", "shop/BuildConfig.java", "shop/R.java"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	for file, want := range map[string]string{
		"shop/R.java":           "class layout { int cart = 0; } class string { int title = 0; } }",
		"lib/ui/R.java":         "class styleable { int[] Chip = {}; int Chip_color = 0; } }",
		"shop/BuildConfig.java": "String HOST;",
	} {
		if got := strings.Join(strings.Fields(strings.ReplaceAll(string(sources[file]), "public static final", "")), " "); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", file, want, got)
		}
	}
}
