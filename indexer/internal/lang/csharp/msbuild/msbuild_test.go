package msbuild_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/lang/csharp/msbuild"
	"example.com/codegraph/indexer/internal/lang/sciptest"
)

const around = `-- Directory.Build.props --
<Project><PropertyGroup><Outer>outer</Outer></PropertyGroup></Project>
-- src/Directory.Build.props --
<Project>
  <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
  <Import Project="Directory.Build.props" />
  <PropertyGroup><Inner>$(Outer).inner</Inner><Here>$(MSBuildThisFileDirectory)</Here></PropertyGroup>
</Project>
-- src/App/App.Tests.csproj --
`

func evaluate(t testing.TB, body string) *msbuild.Project {
	tree := sciptest.Tree(t, around+"<Project>"+body+"</Project>\n")
	return msbuild.NewFiles(tree).Evaluate("src/App/App.Tests.csproj", map[string]string{"TargetFramework": "net8.0"})
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		` '$(Configuration)|$(Platform)' == 'debug|AnyCPU' `:      true,
		`$(Inner) == outer.inner and '$(Unset)' != ''`:            false,
		`'a' == 'b' And 'a' == 'a' Or !('a' == 'b')`:              true,
		`!$(MSBuildProjectName.EndsWith('Tests'))`:                false,
		`'$(TargetFramework.ToUpper().Contains('NET8'))'=='true'`: true,
		`Exists('$(Here)directory.build.props')`:                  true,
		`Exists('..\..\..\etc')`:                                  false,
		`'10.0' &gt;= '9.1'`:                                      true,

		`$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'net9.0'))`:       false,
		`$([MSBuild]::IsTargetFrameworkCompatible($(TargetFramework), 'netstandard2.1'))`: true,
		`$([System.IO.File]::ReadAllText('Directory.Build.props')) != ''`:                 false,
	} {
		p := evaluate(t, `<PropertyGroup Condition="`+condition+`"><Held>yes</Held></PropertyGroup>`)
		if got := p.Get("held") != ""; got != want || p.Broken {
			t.Errorf("%s gives %v", condition, got)
		}
	}
}

func TestItemsSeeTheLastValueOfAProperty(t *testing.T) {
	p := evaluate(t, `
		<Choose>
		  <When Condition="false"><ItemGroup><Using Include="No" /></ItemGroup></When>
		  <When Condition="true"><ItemGroup><Using Include="$(Late);B"><Alias>$(TargetFramework)</Alias></Using></ItemGroup></When>
		  <Otherwise><ItemGroup><Using Include="No" /></ItemGroup></Otherwise>
		</Choose>
		<Target Name="Build"><ItemGroup><Using Include="No" /></ItemGroup></Target>
		<PropertyGroup><Late>A</Late><TargetFramework>net472</TargetFramework></PropertyGroup>`)
	var got []string
	for _, item := range p.Items("using") {
		got = append(got, item.Spec+" "+item.Get("alias"))
	}
	if !slices.Equal(got, []string{"A net8.0", "B net8.0"}) {
		t.Errorf("the items are %q", got)
	}
}

func TestPropertiesThatDoubleAreBounded(t *testing.T) {
	p := evaluate(t, "<PropertyGroup><A>x</A>"+strings.Repeat("<A>$(A)$(A.Replace('x', 'xx'))</A>", 100)+"</PropertyGroup>")
	if size := len(p.Get("A")); size > 64<<20 {
		t.Errorf("it has %d bytes", size)
	}
}

func TestNoConditionBreaksTheRestOfAProject(outer *testing.T) {
	pieces := rapid.SampledFrom([]string{"$(", "(", ")", "'", "`", "!", "==", " and ", "Exists", "Inner", ".Replace", "[MSBuild]::", "Combine", ",", " ", "é"})
	rapid.Check(outer, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 20).Draw(t, "pieces"), "")
		if p := evaluate(outer, `<PropertyGroup><A Condition="`+text+`" /><B>`+text+`</B><C>c</C></PropertyGroup>`); p.Get("C") != "c" {
			t.Errorf("C is %q", p.Get("C"))
		}
	})
}

func TestConstants(t *testing.T) {
	for name, want := range map[string]string{
		"net6.0-windows7.0": "NETCOREAPP NET6_0 NET NETCOREAPP1_0_OR_GREATER NETCOREAPP1_1_OR_GREATER NETCOREAPP2_0_OR_GREATER NETCOREAPP2_1_OR_GREATER " +
			"NETCOREAPP2_2_OR_GREATER NETCOREAPP3_0_OR_GREATER NETCOREAPP3_1_OR_GREATER NET5_0_OR_GREATER NET6_0_OR_GREATER WINDOWS",
		"netstandard1.1": "NETSTANDARD NETSTANDARD1_1 NETSTANDARD1_0_OR_GREATER NETSTANDARD1_1_OR_GREATER",
		"net451":         "NETFRAMEWORK NET451 NET20_OR_GREATER NET30_OR_GREATER NET35_OR_GREATER NET40_OR_GREATER NET45_OR_GREATER NET451_OR_GREATER",
		"uap10.0":        "",
	} {
		if got := strings.Join(msbuild.ParseFramework(name).Constants(), " "); got != want {
			t.Errorf("%s has %s", name, got)
		}
	}
	if got := msbuild.Newest([]string{"net48", "net10.0-windows", "net9.0", "net10.0", "netstandard2.1"}); got != "net10.0" {
		t.Errorf("the newest is %s", got)
	}
}
